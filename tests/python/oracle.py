"""The wumpus rules again, as plainly as possible and sharing nothing with the Prolog.

A world is anything with `size`, `wumpus`, `gold` and `pits`.
"""

from collections import Counter
from itertools import combinations, product
from types import SimpleNamespace

START = (0, 0)


def board(size):
    return list(product(range(size), repeat=2))


def beside(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def readings(world, cell):
    signs = {
        "breeze": any(beside(cell, pit) for pit in world.pits),
        "stench": beside(cell, world.wumpus),
        "glitter": cell == world.gold,
        "wumpus": cell == world.wumpus,
    }
    return tuple(name for name, present in signs.items() if present)


def play(world, strategy):
    """The moves of `exercise` or `complete`, and the gold if it is found."""
    seen, queried, moves, arrow = {START: ()}, set(), [], True

    def lacks(sign, cell):
        return any(beside(cell, other) and sign not in signs for other, signs in seen.items())

    def no_wumpus(cell):
        if lacks("stench", cell) or any("wumpus" in signs for signs in seen.values()):
            return True
        return strategy == "complete" and any(
            "stench" in signs and not beside(cell, other) for other, signs in seen.items()
        )

    while True:
        no_pit = [c for c in board(world.size) if c not in queried and lacks("breeze", c)]
        cell = next(filter(no_wumpus, no_pit), None)
        if cell is None:
            cell = next((c for c in no_pit if c != START), None)
            if cell is None or not arrow:
                return moves, None
            arrow = False
            moves.append(("shoot", cell))
        moves.append(("query", cell))
        queried.add(cell)
        seen[cell] = readings(world, cell)
        if "glitter" in seen[cell]:
            return moves, cell


def needs(world):
    moves, gold = play(world, "exercise")
    if gold:
        return "arrow" if any(action == "shoot" for action, _ in moves) else "neighbours"
    if play(world, "complete")[1]:
        return "reasoning"
    return "impossible" if world.gold is None or world.gold in world.pits else "luck"


def hazard_cells(size):
    return [cell for cell in board(size) if sum(cell) > 1]


def pit_layouts(size, p):
    """Each legal set of pits, with its unnormalised chance."""
    cells = hazard_cells(size)
    for count in range(1, len(cells) + 1):
        for pits in combinations(cells, count):
            yield frozenset(pits), p**count * (1 - p) ** (len(cells) - count)


def all_worlds(size, p):
    for (pits, weight), wumpus, gold in product(
        pit_layouts(size, p), hazard_cells(size), board(size)[1:]
    ):
        yield SimpleNamespace(size=size, wumpus=wumpus, gold=gold, pits=pits), weight


def odds(size, steps, p):
    """The chance of a pit and of the live wumpus on each cell, by trying every world."""
    seen = {s.cell: s.readings for s in steps if s.action == "query" and s.succeeded}
    shot = next((s.cell for s in steps if s.action == "shoot"), None)
    around = {cell: {c for c in board(size) if beside(c, cell)} for cell in seen}
    pit, total = Counter(), 0
    for pits, weight in pit_layouts(size, p):
        if pits.isdisjoint(seen) and all(
            pits.isdisjoint(around[cell]) != ("breeze" in signs) for cell, signs in seen.items()
        ):
            total += weight
            pit.update(dict.fromkeys(pits, weight))
    places = [
        place
        for place in hazard_cells(size)
        if all(
            (place in around[cell]) == ("stench" in signs)
            and (place == cell) == ("wumpus" in signs)
            for cell, signs in seen.items()
        )
    ]
    return (
        {cell: pit[cell] / total for cell in board(size)},
        {cell: (cell in places and cell != shot) / len(places) for cell in board(size)},
    )
