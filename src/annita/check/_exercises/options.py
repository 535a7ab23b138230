"""What a teacher may choose about the grading."""

from dataclasses import dataclass

from annita._base.files import StrPath
from annita._base.parallel import Progress
from annita._core.game import Confine
from annita.check._result.repair import EDIT_COST, RepairMode
from annita.walk import Cave, Rules, RuleSet, Size
from annita.wumpus import World

# A path is read once the exercise is known, since each game has its own reader.
AnyWorld = World | Cave | StrPath


@dataclass(frozen=True)
class Options:
    """Every exercise takes the first three."""

    time_limit: float
    seed: int
    confine: Confine
    strict: bool = False
    worlds: tuple[AnyWorld, ...] = ()
    rules: Rules | RuleSet | None = None
    caves: int | None = None
    size: Size | None = None
    ignore_illegal: bool = False
    repair: RepairMode = "edit"
    edit_cost: float = EDIT_COST
    on_repair: Progress | None = None
