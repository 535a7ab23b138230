"""Prolog's verdicts on walks. `walk/audit.pl` says what is a fault, and what it costs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from annita._engine import Term, ask
from annita.walk._cave import Cave, cave_from_json, cave_term
from annita.walk._rules import Rules, rule_terms
from annita.walk._run import world_term

_GAME = "walk_audit"
_BATCH = 100


class Slip(NamedTuple):
    """One fault in one walk, after `step` actions. The kind "failure" is the agent's breakdown."""

    kind: str
    step: int
    cost: float
    message: str
    hint: str


class Verdict(NamedTuple):
    """`par` is the `score` of `complete`. `skills` is as in `walk/skills.pl`."""

    slips: list[Slip]
    score: int
    par: float
    skills: Mapping[str, str]


def verdicts(rules: Rules, walks: Sequence[tuple[Cave, str, bool]]) -> list[Verdict]:
    """Each walk is a cave, the letters of the actions, and whether the agent then broke down."""
    terms = [
        Term("play", cave_term(cave), letters, Term("failed" if failed else "unfinished"))
        for cave, letters, failed in walks
    ]
    return [
        Verdict([Slip(*slip) for slip in reply.pop("faults")], **reply)
        for first in range(0, len(terms), _BATCH)
        for reply in ask(_GAME, "audit", rule_terms(rules), terms[first : first + _BATCH])
    ]


def smaller_caves(
    cave: Cave, rules: Rules, sizes: Iterable[tuple[int, int]], most: int
) -> list[Cave]:
    """`cave` cut down to each of `sizes`, and then without each pit; at `most` so many."""
    terms = [Term("size", *size) for size in sizes]
    replies = ask(_GAME, "smaller", world_term(cave, rules), terms, most)
    return [cave_from_json(reply) for reply in replies]
