"""Measuring inside plain swipl."""

import json
import subprocess
from pathlib import Path
from typing import Any


def measure(goal: str) -> Any:
    """What a goal of measures.pl prints, as JSON."""
    script = Path(__file__).with_name("measures.pl")
    command = ["swipl", "-f", "none", "--on-error=status", "-g", goal, "-t", "halt", str(script)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
