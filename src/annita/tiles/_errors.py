"""Why well-formed tiles gave no answer."""

from collections.abc import Iterable, Sequence

from annita.errors import InputError

_MOST_NAMED = 6


class AssemblyError(InputError):
    """The tiles make no single answer; `tiles` holds the ids concerned, where they are known."""

    def __init__(self, cause: str, source: str | None = None, tiles: Iterable[int] = ()) -> None:
        super().__init__(cause, source)
        self.tiles = tuple(tiles)

    def __reduce__(self) -> tuple[type["AssemblyError"], tuple[object, ...]]:
        return type(self), (self.cause, self.source, self.tiles)


class AmbiguousCornersError(AssemblyError):
    """Two assemblies have different corners; `tiles` are those that are a corner in only one."""


class SearchLimitError(AssemblyError):
    """The search used up its `max_steps` before the corners were certain."""


def listed(items: Sequence[object]) -> str:
    """Words such as "1, 2 and 3", cut short when there are many."""
    words = [str(item) for item in items[:_MOST_NAMED]]
    if len(items) > _MOST_NAMED:
        words.append(f"{len(items) - _MOST_NAMED:,} more")
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"
