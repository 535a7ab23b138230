"""What a Prolog submission looks like from outside. Only the grader really loads it."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<comment>%.*|/\*[\s\S]*?(?:\*/|\Z))
      | 0'(?:\\.|''|.) | \d[\w]*(?:\.\d\w*)?
      | (?P<word>\w+|'(?:[^'\\\n]|\\.|'')*'?) (?P<call>\()?
      | "(?:[^"\\\n]|\\.)*"?
      | (?P<end>\.(?=\s|%|\Z))
      | [-+*/\\^<>=~:.?@#&$]+ | \S""",
    re.VERBOSE,
)
_SEARCH_CLAUSE = re.compile(
    r"^[ \t]*(?:user:)?search\([^.:]{0,400}\)\s*(?::-|=>)|^search\(.{0,400}\)\s*(?:\.|:-)", re.M
)
_LOAD = re.compile(
    r"(?:\b(?:use_module|consult|ensure_loaded|include|reexport|load_files)\(|^[ \t]*[:?]-\s*\[)"
    r"(.{0,2000}?)[)\]]\s*[.,;)]",
    re.MULTILINE | re.DOTALL,
)
_FILE_NAME = re.compile(r"""library\([^)]*\)?|'([^']+)'|"([^"]+)"|([\w./]+)""")
_GRID_MODULE = re.compile(r"^:-\s*module\(\s*grid\s*,", re.MULTILINE)
_LOADERS = ("use_module", "consult", "ensure_loaded", "include", "reexport", "load_files", "module")
# Atoms that mean something to Prolog or to a game, and so are not the student's own names.
_MEANINGFUL = (
    *("true", "false", "fail", "nl", "halt", "repeat", "is", "mod", "rem", "div", "xor", "dynamic"),
    *("search", "glitter", "breeze", "stench", "no_glitter", "no_breeze", "no_stench"),
    *("yes", "no", "forward", "left", "right", "goforward", "turnleft", "turnright"),
    *("grab", "shoot", "climb"),
)


def _without_comments(text: str) -> str:
    return _TOKEN.sub(lambda token: "\n" if token["comment"] else token[0], text)


def defines_search(text: str) -> bool:
    return "search(" in text and _SEARCH_CLAUSE.search(_without_comments(text)) is not None


def loads(text: str) -> Iterator[str]:
    for arguments in _LOAD.findall(_without_comments(text)):
        for spellings in _FILE_NAME.findall(arguments):
            yield from (name for name in spellings if name and name.isprintable())


def is_grid_module(text: str) -> bool:
    return _GRID_MODULE.search(text) is not None


def _clauses(text: str) -> Iterator[list[re.Match[str]]]:
    clause: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token["end"]:
            yield clause
            clause = []
        elif not token["comment"]:
            clause.append(token)
    yield clause


def _is_about_files(clause: list[re.Match[str]]) -> bool:
    is_directive = len(clause) > 1 and clause[0][0] in (":-", "?-")
    return is_directive and (clause[1][0] == "[" or any(t["word"] in _LOADERS for t in clause))


def shape(text: str) -> Iterator[str]:
    """The tokens, with a number for each name that the student chose."""
    clauses = [clause for clause in _clauses(text) if clause and not _is_about_files(clause)]
    own = {clause[0]["word"] for clause in clauses}
    for clause in clauses:
        if len(clause) > 1 and clause[1]["word"] == "dynamic":
            own.update(token["word"] for token in clause)
    atoms: dict[str, int] = {}
    for clause in clauses:
        variables: dict[object, int] = {}
        for token in clause:
            word = token["word"]
            if not word or word in _MEANINGFUL or (token["call"] and word not in own):
                yield token[0]
            elif word[0].isupper() or word[0] == "_":
                yield f"V{variables.setdefault(token if word == '_' else word, len(variables))}"
            else:
                yield f"a{atoms.setdefault(word, len(atoms))}{token['call'] or ''}"
        yield "."
