"""A game that is played from Python, a move at a time."""

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, Cell, as_cell
from annita._core.scene import Reading
from annita._engine import Term, ask
from annita.wumpus._run import Run, replay, run_from_json
from annita.wumpus._steps import Action, Step, move_terms
from annita.wumpus._world import World, world_term


class Grid:
    """A game in `world`, on a board of `size` by `size`. The real grid.pl answers each move.

    The player's `name` and the `pit_probability` go into the Run.
    """

    def __init__(
        self, world: World, *, name: str = "you", pit_probability: float = DEFAULT_PIT_PROBABILITY
    ) -> None:
        self._start = replay(world, [], name=name, pit_probability=pit_probability)
        self.world, self.size = world, world.size
        self._steps: list[Step] = []
        self._shot: list[Step] = []
        self._is_dead = False

    def query(self, cell: Cell) -> tuple[Reading, ...] | None:
        """The positive readings of `cell`. None on a pit or the live wumpus, and ever after."""
        step = self._move("query", cell)
        return step.readings if step and step.succeeded else None

    def shoot(self, cell: Cell) -> bool:
        """True for a hit and for a miss. False if the arrow is spent or the robot dead."""
        step = self._move("shoot", cell)
        return step is not None and step.succeeded

    def run(self) -> Run:
        """The game so far. Its `missteps` are the faults of the moves."""
        return self._audited(Term("unfinished"))

    def finish(self, gold: Cell | None) -> Run:
        """The game, had search/2 now answered `gold`, or failed for None. That is judged too."""
        return self._audited(
            Term("failed") if gold is None else Term("answer", as_cell(gold, "the answer"))
        )

    def _move(self, action: Action, cell: Cell) -> Step | None:
        """Prolog keeps no game. Only the shot and the pits nearby bear on a move, so only those
        are sent, and a move costs the same in any world and after any number of moves.
        """
        world, (row, column) = self.world, as_cell(cell, "the cell")
        around = {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        pits = world.pits & around or [next(iter(world.pits))]  # a world needs one
        nearby = World(world.size, wumpus=world.wumpus, gold=world.gold, pits=pits)
        step = replay(nearby, [*self._shot, (action, (row, column))]).steps[-1]
        if self._is_dead:
            return None
        self._steps.append(step)
        if action == "query":
            self._is_dead = not step.succeeded
        elif step.succeeded:
            self._shot.append(step)
        return step

    def _audited(self, stop: Term) -> Run:
        start, moves = self._start, move_terms(self._steps)
        reply = ask("check", "audit", world_term(self.world), moves, stop)
        source = Term("moves", moves)
        return run_from_json(self.world, start.player, source, start.pit_probability, reply)
