"""What the name of a file or folder says about it."""

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from annita._base.files import is_clutter, natural_key
from annita._base.text import decode

ARCHIVES = (
    ".zip",
    ".tar",
    ".tgz",
    ".tbz2",
    ".txz",
    ".gz",
    ".bz2",
    ".xz",
    ".zst",
    ".rar",
    ".7z",
    ".zipx",
)
DOCUMENTS = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".odp"),
    *(".png", ".jpg", ".jpeg", ".heic", ".gif", ".mp4", ".mov", ".mkv", ".avi", ".webm", ".mp3"),
)
# Eight digits in a row are as likely a student number.
DATE = re.compile(r"(?<!\d)20\d\d([-_.])[01]\d\1[0-3]\d(?:[-_ T.]\d\d(?:[-_.:h]?\d\d){1,2})?(?!\d)")

_NUMBERED_WORLD = re.compile(r"(\D*(?:world|cave))[\dx_ -]*\d\.(?:txt|grid)", re.IGNORECASE)
# What a platform or a browser adds to a name that it has seen before.
_REPEAT = re.compile(r"(?:-\d+| ?\(\d+\))+$")
_OTHER_LANGUAGES = {
    **{"java": "Java", "jar": "Java", "cpp": "C++", "cc": "C++", "c": "C", "cs": "C#"},
    **{"hs": "Haskell", "rs": "Rust", "js": "JavaScript", "pyc": "compiled Python"},
}
_NAMES_SHOWN = 5
_TOOLS = ("__pycache__", "node_modules", "site-packages", "venv")
# Windows packs a zip's names in the code page of DOS, which has its accented letters here.
_DOS_LETTER = re.compile(rb"[\x80-\xa5]")
# Letters that Unicode does not split into a base and an accent.
_BASE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def is_ignored(name: str) -> bool:
    """Whether a system or a tool left it. Someone with one name may have "." for the other."""
    return (is_clutter(name) and not name.startswith(". ")) or name in _TOOLS


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def is_document(name: str) -> bool:
    return name.lower().endswith(DOCUMENTS)


def other_language(name: str) -> str:
    """The file's language, if that is one which we do not run."""
    return _OTHER_LANGUAGES.get(name.lower().rpartition(".")[2], "") if "." in name else ""


def world_series(name: str) -> str:
    """Of "World4x4_12.txt" it is "World", and nothing for a file that is no numbered world."""
    found = _NUMBERED_WORLD.fullmatch(name)
    return found[1] if found else ""


def own_name(path: str) -> str:
    return decode_filename(Path(os.path.normpath(Path(path).absolute())).name) or "class"


def stem(name: str) -> str:
    """Without its endings, as in "ann.tar.gz" and "ann.pl.txt". "ann.lee.pl" keeps "lee"."""
    return re.sub(r"(?<=.)(\.(tar|pl|py))?\.[A-Za-z0-9]{1,6}$", "", name)


@lru_cache(maxsize=2**14)
def plain_stem(name: str) -> str:
    """Of "My Agent (2).py" it is "my_agent"."""
    return re.sub(r"[ +]", "_", _REPEAT.sub("", stem(name))).lower()


def repeat_mark(name: tuple[str, ...]) -> str:
    found = _REPEAT.search(stem(name[-1]))
    return found[0] if found else ""


def without_repeat(name: tuple[str, ...]) -> tuple[str, ...]:
    start = stem(name[-1])
    return (*name[:-1], _REPEAT.sub("", start) + name[-1].removeprefix(start))


def folder_stem(name: str) -> str:
    return stem(name) if is_archive(name) else name


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_BASE_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def sort_key(name: str) -> list[str]:
    """As in a phone book: without regard to case, accents or punctuation, and 2 before 10."""
    return natural_key(re.sub(r"[\W_]+", " ", re.sub("['’]", "", folded(name))).strip())


def decode_name(name: bytes) -> str:
    if name.isascii():  # an archive may list very many
        return name.decode()
    text = decode(name, "cp850" if _DOS_LETTER.search(name) else "cp1252")
    return unicodedata.normalize("NFC", text)


def decode_filename(path: str) -> str:
    """`decode_name`, for a name that the file system gave."""
    return decode_name(path.encode(errors="surrogateescape"))


def encode_filename(name: str) -> str:
    """The name that gives a file UTF-8 bytes, whatever the locale."""
    return os.fsdecode(name.encode(errors="surrogateescape"))
