"""A walking agent to start your own from. It goes right while that is safe, and comes back.

annita walk cave.grid --agent dodger.py
"""


class Agent:
    def __init__(self) -> None:
        self.steps = 0  # from the start
        self.way_home: list[str] = []

    def act(self, percept: tuple[bool, ...]) -> str:
        stench, breeze, glitter, bump, _scream = percept
        if bump:
            self.steps -= 1
        if not self.way_home:
            if not (stench or breeze or glitter or bump):
                self.steps += 1
                return "forward"
            turn = ["left", *["grab"] * glitter, "left"] if self.steps else []
            self.way_home = [*turn, *["forward"] * self.steps, "climb"]
        return self.way_home.pop(0)
