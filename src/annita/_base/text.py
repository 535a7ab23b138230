"""Text as people save it, and numbers as people read them.

Prolog reads world files and words reasons by itself. A test holds it to the same results.
"""

import codecs
import math
import re

# What editors and web pages leave behind: byte-order marks, zero-width and direction marks,
# soft hyphens and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202c\u2060\xad\x1a]")
# Without white space, the end-of-file mark of DOS, and the escape that starts a colour.
_CONTROLS = bytes([*range(1, 9), *range(14, 26)])


def decode(data: bytes) -> str:
    """Text from UTF-16 or UTF-8, without a BOM. A line that is neither is Windows-1252."""
    if encoding := _utf16(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = "".join(map(_decode_line, data.splitlines(keepends=True)))
    return with_newlines(text.removeprefix("\ufeff"))


def is_binary(data: bytes) -> bool:
    """Whether it has a NUL, or more control characters than a slip explains.

    Of random bytes one in thirteen is such. This is far quicker than `decode` on a large file.
    """
    if encoding := _utf16(data):
        return "\0" in data.decode(encoding, "replace")
    controls = len(data) - len(data.translate(None, _CONTROLS))
    return b"\0" in data or controls > max(100, len(data) // 20)


def _utf16(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) or data[0:3:2] == b"\0\0" else None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def without_invisible(text: str) -> str:
    return text.replace("\x1a", "") if text.isascii() else _INVISIBLE.sub("", text)


def percent(chance: float, decimals: int = 0) -> str:
    """Without the % sign. Rounding must not turn a risk into none, or into a certainty."""
    if chance in (0, 1):
        return f"{100 * chance:.0f}"
    whole = 100 * 10**decimals
    rounded = math.floor(whole * chance + 0.5 + 1e-9)
    bound = "<" if rounded == 0 else ">" if rounded == whole else ""
    return f"{bound}{min(max(rounded, 1), whole - 1) / 10**decimals:.{decimals}f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def place_in_code(file: str | None, line: int | None, function: str | None) -> str:
    where = ":".join(str(part) for part in (file, line) if part)
    return ", in ".join(part for part in (where, function) if part)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
