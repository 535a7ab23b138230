"""A sound walking agent that shares no code with our strategies, and ways to spoil it."""

from collections import deque

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def beside(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]


class Sound:
    """Assumes no size, takes no risk, and plans by cells without counting turns."""

    def __init__(self):
        self.cell, self.heading, self.last = (1, 1), 0, None
        self.width = self.height = 1000
        self.seen, self.no_pit, self.no_wumpus, self.stenches = set(), set(), set(), set()
        self.has_arrow, self.has_gold, self.is_dead = True, False, False
        self.plan = []

    def act(self, percept):
        self.learn(percept)
        if percept.glitter and not self.has_gold:
            self.plan, self.has_gold = self.at_glitter(), True
        self.plan = self.plan or self.decide()
        self.last = self.plan.pop(0)
        self.heading = (self.heading + {"left": 1, "right": 3}.get(self.last, 0)) % 4
        return self.last

    def at_glitter(self):
        return ["grab"]

    def learn(self, percept):
        (x, y), (dx, dy) = self.cell, STEPS[self.heading]
        if percept.bump:
            self.width, self.height = (x, self.height) if dx else (self.width, y)
        elif self.last == "forward":
            self.cell = x + dx, y + dy
        if self.last == "shoot":
            self.has_arrow, self.is_dead = False, percept.scream
            self.no_wumpus.update((x + far * dx, y + far * dy) for far in range(1, 10))
        self.seen.add(self.cell)
        if not percept.breeze:
            self.no_pit.update(beside(self.cell))
        if percept.stench:
            self.stenches.add(self.cell)
        else:
            self.no_wumpus.update(beside(self.cell))

    def may_hold_wumpus(self, cell):
        is_cleared = self.is_dead or cell in self.no_wumpus
        return not is_cleared and all(cell in beside(stench) for stench in self.stenches)

    def ways(self):
        """The paths over visited cells, the shortest first. Their last cell may be new."""
        queue, reached = deque([[self.cell]]), {self.cell}
        while queue:
            yield (path := queue.popleft())
            for x, y in beside(path[-1]) * (path[-1] in self.seen):
                if (x, y) not in reached and 0 < x <= self.width and 0 < y <= self.height:
                    reached.add((x, y))
                    queue.append([*path, (x, y)])

    def decide(self):
        new = [path for path in self.ways() if path[-1] not in self.seen and not self.has_gold]
        return self.explore(new) or self.shoot(new) or self.stuck(new) or self.go_home()

    def explore(self, new):
        safe = (p for p in new if p[-1] in self.no_pit and not self.may_hold_wumpus(p[-1]))
        return self.follow(next(safe, []))

    def shoot(self, new):
        path = next((path for path in new if path[-1] in self.no_pit and self.has_arrow), None)
        return path and [*self.follow(path)[:-1], "shoot"]

    def stuck(self, new):
        return []

    def go_home(self):
        return [*self.follow(next(path for path in self.ways() if path[-1] == (1, 1))), "climb"]

    def follow(self, path):
        actions, heading = [], self.heading
        for here, there in zip(path, path[1:], strict=False):  # noqa: RUF007
            wanted = beside(here).index(there)
            actions += [[], ["left"], ["left"] * 2, ["right"]][(wanted - heading) % 4]
            actions.append("forward")
            heading = wanted
        return actions


class Presuming(Sound):
    """Sound in the caves of its course."""

    def __init__(self):
        super().__init__()
        self.width = self.height = 4


class Reckless(Sound):
    def explore(self, new):
        return self.follow(new[0] if new else [])


class Desperate(Sound):
    def stuck(self, new):
        return self.follow(new[0] if new else [])


class Timid(Sound):
    def decide(self):
        return self.go_home() if len(self.seen) > 1 else super().decide()


class Unarmed(Sound):
    def shoot(self, new):
        return []


class Jubilant(Sound):
    def at_glitter(self):
        return ["grab", "shoot"]


class Blind(Sound):
    def at_glitter(self):
        return []


class Homeless(Sound):
    def go_home(self):
        return ["left"] if self.has_gold else super().go_home()


class Dizzy(Sound):
    def at_glitter(self):
        return ["grab", *["left"] * 24]


class Brittle(Sound):
    def shoot(self, new):
        return [1 / 0] if super().shoot(new) else []
