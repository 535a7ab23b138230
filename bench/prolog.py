"""Measuring inside plain swipl."""

import json
import subprocess
from pathlib import Path
from typing import Any


def measure(goal: str, file: str = "measures.pl") -> Any:
    """What a goal of a file in this folder prints, as JSON."""
    script = Path(__file__).with_name(file)
    command = ["swipl", "-f", "none", "--on-error=status", "-g", goal, "-t", "halt", str(script)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
