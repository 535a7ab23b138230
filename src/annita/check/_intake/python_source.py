"""What a Python submission looks like from outside. Only the grader really loads it.

Nothing here parses, since a file with a syntax error, or in Python 2, is someone's work too.
"""

import builtins
import keyword
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

_TOKEN = re.compile(
    r"""(?P<comment>\#.*|\\\n)
      | (?P<text>[bBfFrRuU]{0,2}
          (?: \"\"\"(?:[^\\]|\\[\s\S])*?\"\"\" | '''(?:[^\\]|\\[\s\S])*?'''
            | "(?:[^"\\\n]|\\.)*"? | '(?:[^'\\\n]|\\.)*'? ))
      | \n[^\S\n]* | \w+ | \S""",
    re.VERBOSE,
)
_STATEMENT_WORDS = ("def", "class", "import", "return")
_DEFINITION = re.compile(r"(?:async )?(def|class) (\w+)|(\w+) = lambda\b")
_IMPORT = re.compile(r"(?:^|[;:] )(?:from ([\w. ]+?) )?import ([^;]+)")
_SCORE_OF_TWO = re.compile(r"^def +score *\([^,()]+,[^,()]+\)", re.MULTILINE)
_LIBRARIES = sys.stdlib_module_names | {"numpy", "scipy", "pandas", "matplotlib", "annita"}
_MEANINGFUL = frozenset([*keyword.kwlist, *dir(builtins)])


@lru_cache(maxsize=4)
def _statements(text: str) -> list[tuple[int, list[str]]]:
    """Each one's indentation and tokens. A bracket that is never closed does not hide the rest."""
    statements: list[tuple[int, list[str]]] = []
    indent, depth, starts_line = 0, 0, True
    for found in _TOKEN.finditer(f"\n{text}"):
        token = found[0]
        if token[0] == "\n":
            indent, starts_line = len(token[1:].expandtabs()), True
        elif not found["comment"]:
            if starts_line and (depth <= 0 or token in _STATEMENT_WORDS):
                statements.append((indent, []))
                depth = 0
            statements[-1][1].append(token)
            depth += (token in "([{") - (token in ")]}")
            starts_line = False
    return statements


def defined_names(text: str) -> set[str]:
    """The functions and classes that importing the text would give, and "Class.method"."""
    names = set()
    around: list[tuple[int, str | None, str]] = []
    for indent, tokens in _statements(text):
        around = [scope for scope in around if scope[0] < indent]
        if found := _DEFINITION.match(" ".join(tokens[:3])):
            name = found[2] or found[3]
            if all(kind == "class" for _, kind, _ in around):
                names.add(".".join([*(outer for _, _, outer in around), name]))
            around.append((indent, found[1], name))
    return names


def imported_files(text: str) -> Iterator[str]:
    """The paths that its imports may mean, from its own folder and without ".py"."""
    for _, tokens in _statements(text):
        if "import" not in tokens:
            continue
        code = " ".join(token for token in tokens if token[-1] not in "\"'()")
        for source, names in _IMPORT.findall(code):
            package = source.replace(" ", "")
            dots = len(package) - len(package.lstrip("."))
            for name in names.split(","):
                dotted = f"{package}.{name.partition(' as ')[0].replace(' ', '')}"
                parts = [part for part in dotted.split(".") if part.isidentifier()]
                if parts and (dots or parts[0] not in _LIBRARIES):
                    yield from _paths(parts, dots)


def _paths(parts: list[str], dots: int) -> Iterator[str]:
    for end in range(1, len(parts) + 1):
        # A file in a package may name its neighbours from the package's top.
        for up in [dots - 1] if dots else range(1 if end == 1 else 3):
            path = "../" * up + "/".join(parts[:end])
            yield from (path, f"{path}/__init__")


def shape(text: str) -> Iterator[str]:
    """The tokens, with a number for each name that the student chose."""
    names: dict[str, int] = {}
    indents: list[int] = []
    for indent, tokens in _parted_at_semicolons(_statements(text)):
        is_docstring = len(tokens) == 1 and tokens[0][-1] in "\"'"
        if is_docstring or tokens[0] in ("import", "from"):
            continue
        indents = [*(outer for outer in indents if outer < indent), indent]
        yield f"\n{len(indents)}"
        for before, token in zip(["", *tokens], tokens, strict=False):
            if token.isidentifier() and token not in _MEANINGFUL and before != ".":
                yield f"v{names.setdefault(token, len(names))}"
            else:
                yield token.replace("'", '"')


def _parted_at_semicolons(lines: list[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    for indent, tokens in lines:
        runs = groupby(tokens, lambda token: token == ";")
        yield from ((indent, list(run)) for is_semicolon, run in runs if not is_semicolon)


def answered_exercises(text: str) -> Iterator[str]:
    names = {name.replace("_", "").lower() for name in defined_names(text)}
    if "corners" in names:
        yield "tiles"
    # Any program may have some `score`, so alone it counts only with two parameters.
    if names & {"volgende", "losop"} or ("score" in names and _SCORE_OF_TWO.search(text)):
        yield "flip"
