"""The numbers of the game. They are the twin of `walk/rules.pl`, and a test compares the two."""

from dataclasses import asdict, dataclass, fields
from typing import Literal, get_args

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, whole_number
from annita._engine import Term, Value
from annita.errors import InputError, one_of

RuleSet = Literal["textbook", "uci", "holder"]
Prior = Literal["told", "uci", "unknown"]

RULE_SETS: tuple[RuleSet, ...] = get_args(RuleSet)
PRIORS: tuple[Prior, ...] = get_args(Prior)

# How each rule set differs from the defaults of `Rules`.
_OWN: dict[str, dict[str, object]] = {
    "textbook": {},
    "uci": {"prior": "uci", "max_actions": None, "min_score": -1000},
    "holder": {"prior": "unknown", "shot_cost": 10},
}
_WIDEST_LIMITS = {"max_actions": 10**6, "min_score": -(10**6)}
_RANGES = {
    "action_cost": (0, 10**6),
    "shot_cost": (0, 10**6),
    "death_cost": (0, 10**9),
    "gold_reward": (0, 10**9),
    "kill_reward": (0, 10**9),
    "max_actions": (1, _WIDEST_LIMITS["max_actions"]),
    "min_score": (_WIDEST_LIMITS["min_score"], 0),
    "tries": (1, 1000),
}


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A rule set by its `name`, with any numbers changed: `Rules("holder", shot_cost=1)`.

    A shot costs `shot_cost` in all, and a death costs its action as well. An action may begin while
    fewer than `max_actions` were made and the score is at least `min_score`; either may be None.
    One agent plays a cave `tries` times. `pit_probability` is that of random caves, and the one
    that our strategies believe. By `prior` they are "told" the size, know the "uci" distribution,
    or take the size as "unknown".
    """

    name: RuleSet
    action_cost: int = 1
    shot_cost: int = 11
    death_cost: int = 1000
    gold_reward: int = 1000
    kill_reward: int = 0
    max_actions: int | None = 1000
    min_score: int | None = None
    tries: int = 1
    pit_probability: float = DEFAULT_PIT_PROBABILITY
    prior: Prior = "told"

    def __init__(self, name: RuleSet = "textbook", **changes: int | float | str | None) -> None:
        values = {**_DEFAULTS, **_OWN[one_of(name, RULE_SETS, "rules")]}
        for field, value in changes.items():
            values[field] = _checked(one_of(field, tuple(values), "rule"), value)
        vars(self).update(values, name=name)
        if self.max_actions is None and (self.min_score is None or self.action_cost == 0):
            raise InputError("under these rules a game need never end; set max_actions")

    @property
    def changes(self) -> dict[str, int | float | str | None]:
        """The fields that differ from the rule set."""
        standard = asdict(Rules(self.name))
        return {field: value for field, value in asdict(self).items() if value != standard[field]}

    def options(self) -> list[str]:
        """The command's options that give these rules. A limit that is off gets its widest."""
        words = ["--rules", self.name]
        for field, value in self.changes.items():
            number = _WIDEST_LIMITS[field] if value is None else value
            words += [f"--{field.replace('_', '-')}", str(number)]
        return words

    def __repr__(self) -> str:
        changes = "".join(f", {field}={value!r}" for field, value in self.changes.items())
        return f"Rules({self.name!r}{changes})"


_DEFAULTS = {field.name: field.default for field in fields(Rules) if field.name != "name"}


def _checked(field: str, value: object) -> object:
    if field == "prior":
        return one_of(str(value), PRIORS, "prior")
    if field == "pit_probability":
        if not isinstance(value, int | float) or not 0.000001 <= value <= 0.999999:
            raise InputError(
                f"the pit probability is {value!r}; it must be from 0.000001 to 0.999999"
            )
        return float(value)
    if value is None and field in _WIDEST_LIMITS:
        return None
    low, high = _RANGES[field]
    if not low <= (number := whole_number(value, field)) <= high:
        raise InputError(f"{field} is {number}; it must be a whole number from {low:,} to {high:,}")
    return number


def as_rules(rules: Rules | RuleSet) -> Rules:
    return rules if isinstance(rules, Rules) else Rules(rules)


def rules_text(rules: Rules) -> str:
    changes = ", ".join(f"{name} {value}" for name, value in rules.changes.items())
    return f"the {rules.name} rules ({changes})" if changes else f"the {rules.name} rules"


def rule_terms(rules: Rules) -> list[Term]:
    def as_value(value: int | float | str | None) -> Value:
        return Term(value) if isinstance(value, str) else value

    changes = (Term(field, as_value(value)) for field, value in rules.changes.items())
    return [Term("rules", Term(rules.name)), *changes]
