"""`annita doctor`: report what Annita finds on this machine."""

import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from importlib import metadata

import click

from annita._base.resources import PROLOG
from annita._engine import LOCATION_VARIABLES, probe_library, swipl_executable
from annita._sandbox.confinement import confinement
from annita.cli.output import BAD_INPUT, YES, json_option, print_json
from annita.errors import AnnitaError, SetupError
from annita.wumpus import Agent, Run, World, search


@click.command("doctor")
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Check the installation, and say how to mend it."""
    found = {
        "annita": metadata.version("annita"),
        "python": f"{platform.python_version()} ({sys.executable})",
        "pyswip": metadata.version("pyswip"),
        "library": str(PROLOG),
        **{name: os.environ[name] for name in LOCATION_VARIABLES if name in os.environ},
    }
    problems: list[str] = []

    def examine(name: str, probe: Callable[[], str]) -> bool:
        try:
            found[name] = probe()
        except AnnitaError as error:
            found[name] = "failed"
            if str(error) not in problems:
                problems.append(str(error))
        return found[name] != "failed"

    starts = examine("engine", probe_library)
    if starts:
        examine("confinement", partial(confinement, "auto"))
    examine("swipl", swipl_executable)  # which may be known only once the engine runs
    if starts:
        examine("agent", _trial_agent)
        examine("search", _trial_search)
    if as_json:
        print_json({"ok": not problems, "found": found, "problems": problems})
    else:
        for name, value in found.items():
            click.echo(f"{name:<13} {value}")
        for problem in problems:
            click.echo(f"\n{problem}", err=True)
    context.exit(BAD_INPUT if problems else YES)


def _trial_search() -> str:
    return _summary(search(_example()))


def _trial_agent() -> str:
    """The model solution, run as anyone's file is."""
    run = Agent(PROLOG / "examples" / "solution.pl").search(_example())
    if run.outcome != "found":
        raise SetupError(f"the model solution does not play here: {run.error or run.ending}")
    return _summary(run)


def _example() -> World:
    return World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))


def _summary(run: Run) -> str:
    return f"{run.outcome} in {len(run.steps)} steps"
