"""The `annita` command. Each subcommand is the `command` of the module with its name."""

import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from annita._base.files import reason_of
from annita.cli.output import BAD_INPUT, INTERRUPTED, report_note, report_refusal
from annita.errors import AnnitaError

_COMMANDS = (
    "search",
    "play",
    "generate",
    "evaluate",
    "walk",
    "tournament",
    "check",
    "export",
    "tiles",
    "flip",
    "doctor",
)


class _LazyGroup(click.Group):
    """Imports only the command that runs, and turns our errors into a message and a status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"annita.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AnnitaError as error:
            report_refusal(error)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("annita: interrupted", err=True)
            ctx.exit(INTERRUPTED)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Catches failed writes here, since --help prints early. Click handles a closed pipe."""
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            with suppress(OSError):
                report_note(_failure(error))
            _drop_unwritten_output()
            sys.exit(BAD_INPUT)


def _failure(error: OSError) -> str:
    if error.filename is not None:
        return f"{error.filename}: {reason_of(error)}"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF):
        return f"the output cannot be written: {reason_of(error)}"
    return reason_of(error)


def _drop_unwritten_output() -> None:
    """Python would try to write it again at exit, complain, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="annita")
def main() -> None:
    """Solves and marks the wumpus exercise, the walking game, tiles and flips.

    Exit status: 0 for success, 1 for a fault or no gold, 2 for bad input or set-up.
    """
    # A file name that the locale cannot spell must not end in a traceback.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
