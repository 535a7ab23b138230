"""A repair as a diff that `patch` applies to the file as the student saved it."""

import codecs
import re
from collections.abc import Sequence
from difflib import unified_diff

from annita._base.text import decode

# From this line on, so many lines give way to these.
Change = tuple[int, int, list[str]]


def unified_hunks(saved: bytes, changes: Sequence[Change]) -> str:
    """The diff without its header. It keeps the file's line ends and byte-order mark."""
    old = decode(saved).split("\n")
    new = list(old)
    for line, count, lines in reversed(changes):
        new[line - 1 : line - 1 + count] = lines
    start = "\ufeff" if saved.startswith(codecs.BOM_UTF8) else ""
    end = "\r\n" if b"\r\n" in saved else "\n"
    before, after = (re.findall(r".*\n|.+", start + end.join(text)) for text in (old, new))
    diffs = (list(unified_diff(before, after, n=context))[2:] for context in (3, 2, 1, 0))
    # Context that is ASCII matches the file in whatever encoding the diff is saved.
    diff = next(d for d in diffs if all(line.isascii() for line in d if line[0] == " "))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in diff
    )
