"""Python values as Prolog terms. This is the only place where text is quoted for Prolog."""

import math
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Union

Value = Union["Term", str, int, float, tuple[int, int], Sequence["Value"], None]

# The backslash comes first, since every escape adds two.
_ESCAPED = ["\\", '"', "'", "\x7f", *map(chr, range(32))]
_SURROGATE = re.compile("[\ud800-\udfff]")
# On Windows, SWI-Prolog 9.0.4 corrupts its stack when it lists the characters of text with an
# emoji. No world needs one. A file name is an atom, and keeps it.
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


@dataclass(frozen=True, init=False)
class Term:
    """A compound term, or an atom if it has no arguments."""

    name: str
    arguments: tuple[Value, ...]

    def __init__(self, name: str, *arguments: Value) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "arguments", arguments)


def encode(value: Value) -> str:
    """Text that Prolog reads back as `value`: a pair is a cell, None is `none`, str a string."""
    match value:
        case tuple((int(row), int(column))):
            return f"({row:d},{column:d})"
        case Term(name, ()):
            return _quoted(name, "'")
        case Term(name, arguments):
            return f"""{_quoted(name, "'")}({",".join(map(encode, arguments))})"""
        case list():
            return f"[{','.join(map(encode, value))}]"
        case str():
            is_fragile = sys.platform == "win32" and not value.isascii()
            return _quoted(_BEYOND_16_BITS.sub("\ufffd", value) if is_fragile else value, '"')
        case None:
            return "none"
        case int():
            return f"{value:d}"
        case float():
            return f"{value:.17e}" if math.isfinite(value) else encode(Term(str(value)))
    raise TypeError(f"no Prolog term for {value!r}")


def _quoted(text: str, quote: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        for character in _ESCAPED:
            text = text.replace(character, f"\\x{ord(character):x}\\")
        text = _SURROGATE.sub("\ufffd", text)
    return quote + text + quote
