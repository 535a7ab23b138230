"""`annita play`: look for the gold yourself."""

import contextlib
import io
import secrets
import sys
from collections.abc import Iterator
from importlib import import_module

import click
from click.core import ParameterSource

from annita._base.files import STANDARD_INPUT, ensure_writable, write_file
from annita._base.screen import printable
from annita._base.text import without_invisible
from annita._views.limits import must_be_drawable
from annita.cli.drawings import must_be_a_name
from annita.cli.game import Game, debrief
from annita.cli.output import INTERRUPTED, NO, YES, force_option
from annita.cli.wumpus_options import needs_option, pit_probability_option, size_option
from annita.draw import replay_page
from annita.wumpus import Need, World


@click.command("play")
@click.argument("path", metavar="[WORLD]", required=False)
@size_option
@pit_probability_option
@needs_option
@click.option("--seed", type=int, help="Draw the world with this seed. Default: random.")
@click.option("--html", metavar="FILE", help="Write a page that replays your game.")
@force_option
@click.pass_context
def command(
    context: click.Context,
    path: str | None,
    size: int,
    pit_probability: float,
    needs: Need | None,
    seed: int | None,
    html: str | None,
    force: bool,
) -> None:
    """Look for the gold yourself, in WORLD or in a random one.

    Afterwards you see which of your moves were guesses, and how the agents do.
    """
    if html is not None:
        must_be_a_name(html)
        ensure_writable(html, overwrite=force)
    again = None
    if path is None:
        seed = secrets.randbelow(10**6) if seed is None else seed
        world = World.random(size, seed=seed, pit_probability=pit_probability, needs=needs)
        again = f"annita play --size {size} -p {pit_probability} --seed {seed}"
        again += f" --needs {needs}" if needs else ""
    else:
        world = _given_world(context, path)
    if html is not None:
        must_be_drawable(world._depiction_())

    game = Game(world, pit_probability)
    click.echo(game.opening())
    try:
        _take_turns(game)
    except KeyboardInterrupt:
        if html is None:
            raise
        write_file(html, replay_page(game.run()), overwrite=force)
        click.echo(f"\nannita: interrupted; your game so far is in {printable(html)}", err=True)
        context.exit(INTERRUPTED)
    run = game.run()
    click.echo(debrief(run))
    if again:
        click.echo(f"\nTo play this world again:\n  {again}")
    if html is not None:
        write_file(html, replay_page(run), overwrite=force)
    context.exit(YES if run.outcome == "found" else NO)


def _take_turns(game: Game) -> None:
    for line in _typed_lines():
        if answer := game.answer(line):
            click.echo(answer)
        if game.is_over:
            break


def _given_world(context: click.Context, path: str) -> World:
    for name in ("size", "seed", "needs"):
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} is for a random world; leave it or WORLD out")
    if path == STANDARD_INPUT:
        raise click.UsageError("your moves come from standard input, so WORLD must be a file")
    return World.read(path)


def _typed_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    is_typed = sys.stdin.isatty()
    if is_typed:
        # Once it is imported, `input` has line editing and a history.
        with contextlib.suppress(ImportError):
            import_module("readline")
    while True:
        click.echo()
        try:
            line = input("> ")
        except EOFError:
            click.echo()
            return
        if not is_typed:
            click.echo(printable(without_invisible(line).strip()))
        yield line
