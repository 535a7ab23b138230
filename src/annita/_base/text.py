"""Text as people save it, and numbers as people read them.

Prolog reads world files and words reasons by itself. A test holds it to the same results.
"""

import math
import re

# What editors and web pages leave behind: byte-order marks, zero-width and direction marks,
# soft hyphens and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202c\u2060\xad\x1a]")


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """Text from UTF-16 with its mark, UTF-8 or the `legacy` code page, whichever fits first."""
    from charset_normalizer import from_bytes

    # With a sample of one byte, the library does not judge how much the text looks like prose.
    found = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_8", legacy],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    return with_newlines(str(found or data.decode(errors="replace")).removeprefix("\ufeff"))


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
