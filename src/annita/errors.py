"""The exceptions that Annita raises on purpose. Their text is fit to show to a user."""


class AnnitaError(Exception):
    """Base of every error that Annita raises on purpose."""


class InputError(AnnitaError, ValueError):
    """Bad input: the `cause`, with the `source` (a file name) and `line` where they are known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        if self.source is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


class SetupError(AnnitaError):
    """Something that Annita needs is not installed; the text says how to get it."""


class PrologError(AnnitaError):
    """A Prolog exception: its `message` in Prolog's wording, and the `term` that was thrown."""

    def __init__(self, message: str, term: str) -> None:
        super().__init__(message, term)
        self.message = message
        self.term = term

    def __str__(self) -> str:
        return self.message


def raise_error(error: InputError) -> None:
    """What a batch does with a bad file when its caller gave no `on_error`."""
    raise error


def one_of(name: str, names: tuple[str, ...], what: str) -> str:
    if name not in names:
        raise InputError(f"unknown {what} {name!r}; choose from {', '.join(names)}")
    return name
