"""What the grader must be told of an exercise in Python."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from annita._sandbox.session import Breakdown


@dataclass(frozen=True)
class Answer:
    """A call's result as a plain `value`, its `form` and its `text`; or else the `breakdown`.

    It may have `changed` its arguments.
    """

    value: Any = None
    form: str = ""
    text: str = ""
    changed: bool = False
    breakdown: Breakdown | None = None
    output: str = ""


class Case(ABC):
    """One input, as a frozen dataclass. Its `patience` multiplies the time limit."""

    @property
    @abstractmethod
    def size(self) -> int: ...

    @property
    def patience(self) -> float:
        return 1

    @abstractmethod
    def job(self) -> dict[str, object]:
        """The input as `host.py` takes it."""

    @abstractmethod
    def expected(self, function: str) -> Any: ...

    @abstractmethod
    def expression(self, function: str) -> str: ...

    @abstractmethod
    def call(self, function: str) -> str:
        """A line of Python that prints the function's result."""

    def smaller(self) -> Iterator["Case"]:
        yield from ()


@dataclass(frozen=True)
class Allowance:
    """A `change` of each case that a function may fairly need, and the `remark` that says so.

    A fault that remains is reported with the `premise` before it.
    """

    change: Callable[[Any], Case]
    remark: str
    premise: str = ""


class Task(ABC):
    """`forms` has each function, in the order in which they build on each other, with the form of
    its result. `libraries` are imported, and `files` written, before the student's file is loaded.
    """

    forms: ClassVar[Mapping[str, str]]
    weights: ClassVar[Mapping[str, float]]
    libraries: ClassVar[Sequence[str]] = ()
    files: ClassVar[Mapping[str, str]] = {}
    takes_floats: ClassVar[bool] = False

    @abstractmethod
    def cases(self, seed: int | str) -> Sequence[Case]: ...

    @abstractmethod
    def allowances(
        self, function: str, faulty: Sequence[str], in_place: Sequence[str]
    ) -> Iterator[Allowance]:
        """Of the earlier functions some are `faulty`, and some change a table `in_place`."""

    @abstractmethod
    def cause(
        self, function: str, answers: Sequence[tuple[Any, Answer]], passes: Callable[[Any], bool]
    ) -> str:
        """The usual mistake that fits all the `answers`, if any. `passes` tries another case."""


def written(value: Any, form: str) -> str:
    """An expected result, as the host would write it."""
    if form.startswith("("):
        return f"({', '.join(map(written, value, form[1:-1].split(', ')))})"
    return f"np.array({value})" if form == "array" else str(value)
