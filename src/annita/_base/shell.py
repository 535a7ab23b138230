"""Commands that we print, quoted so that they can be pasted into this system's terminal."""

import os
import re
import shlex
import sys
from collections.abc import Iterable

from annita._base.screen import one_line


def command_line(words: Iterable[str]) -> str:
    quote = _quote_for_windows if sys.platform == "win32" else _quote_for_posix
    return " ".join(map(quote, words))


def _quote_for_posix(word: str) -> str:
    """What cannot be shown, such as a line end, is spelt as bytes that bash and zsh read back."""
    if one_line(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def _quote_for_windows(word: str) -> str:
    """Double quotes suit both cmd and PowerShell. Where no form does, PowerShell's is taken."""
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    if re.search('[$`"“”„]', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    # A program would take a last backslash and the closing quote for an escape.
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'
