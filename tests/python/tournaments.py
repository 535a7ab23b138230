"""What the tests of a tournament share."""

import json


def uci(turns="0", head="", name="MyAI"):
    """Turns so often and climbs out, so it scores -1 - turns."""
    return (
        f"from Agent import Agent\n{head}\nclass {name}(Agent):\n    made = 0\n"
        "    def getAction(self, stench, breeze, glitter, bump, scream):\n        self.made += 1\n"
        f"        return Agent.Action.CLIMB if self.made > {turns} else Agent.Action.TURN_LEFT\n"
    )


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
