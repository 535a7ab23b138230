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
from annita._core.cave import Board
from annita._views.limits import must_be_drawable, must_fit_a_picture
from annita.cli.drawings import must_be_a_name
from annita.cli.game import Game, debrief
from annita.cli.help import GroupedCommand
from annita.cli.options import (
    needs_flag,
    needs_option,
    pit_probability_option,
    refuse_beside,
    start_option,
)
from annita.cli.output import INTERRUPTED, NO, YES, force_option
from annita.cli.walk_game import WalkGame, pressed_keys, walk_debrief
from annita.cli.walk_options import (
    StartNotice,
    either_size_option,
    size_flag,
    square_side,
    with_rules,
)
from annita.draw import replay_page
from annita.walk import Cave, Corner, Rules, Size
from annita.wumpus import Need, Run, World


@click.command("play", cls=GroupedCommand)
@click.argument("path", metavar="[WORLD]", required=False)
@either_size_option
@pit_probability_option
@needs_option
@click.option("--seed", type=int, help="Draw the world with this seed. Default: random.")
@click.option("--html", metavar="FILE", help="Write a page that replays your game.")
@force_option
@with_rules(None)
@start_option
@click.pass_context
def command(
    context: click.Context,
    path: str | None,
    size: Size | None,
    pit_probability: float,
    needs: list[Need],
    seed: int | None,
    html: str | None,
    force: bool,
    rules: Rules | None,
    start: Corner | None,
) -> None:
    """Look for the gold yourself, in WORLD or in a random one.

    With --rules you walk, a key for each action. Afterwards you see which of your moves were
    guesses, and how the agents do.
    """
    if html is not None:
        must_be_a_name(html)
        ensure_writable(html, overwrite=force)
        if isinstance(size, int) and path is None:  # drawing a large world takes long
            must_fit_a_picture(Board(range(size), range(size)))
    if path is not None:
        _must_be_playable(context, path)
    seed = secrets.randbelow(10**6) if seed is None else seed
    game: Game | WalkGame
    if rules is None:
        game, again = _exercise(path, square_side(size), pit_probability, needs, start, seed)
    else:
        refuse_beside("--rules", {"--needs": needs})
        game, again = _walk(path, size, rules, start, seed)
    if html is not None:
        must_be_drawable(game.run()._depiction_().cave)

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
    click.echo(debrief(run) if isinstance(run, Run) else walk_debrief(run))
    if path is None:
        click.echo(f"\nTo play this world again:\n  annita play {again}")
    if html is not None:
        write_file(html, replay_page(run), overwrite=force)
    context.exit(YES if run.outcome in ("found", "gold") else NO)


def _exercise(
    path: str | None,
    size: int,
    pit_probability: float,
    needs: list[Need],
    start: Corner | None,
    seed: int,
) -> tuple[Game, str]:
    """The game, and the options that give it again if its world is a random one."""
    if path is not None:
        return Game(World.read(path, start=start or "top-left"), pit_probability), ""
    refuse_beside("a random world", {"--start": start})
    world = World.random(size, seed=seed, pit_probability=pit_probability, needs=needs or None)
    again = f"--size {size} -p {pit_probability} --seed {seed}"
    return Game(world, pit_probability), again + needs_flag(needs)


def _walk(
    path: str | None, size: Size | None, rules: Rules, start: Corner | None, seed: int
) -> tuple[WalkGame, str]:
    if path is not None:
        cave = StartNotice(start)(Cave.read(path, start=start or "bottom-left"))
        return WalkGame(cave, rules), ""
    refuse_beside("a random cave", {"--start": start})
    cave = Cave.random(size, seed=seed, rules=rules)
    return WalkGame(cave, rules), f"{' '.join(rules.options())}{size_flag(size)} --seed {seed}"


def _take_turns(game: Game | WalkGame) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    for typed in _typed_lines() if isinstance(game, Game) else pressed_keys():
        if answer := game.answer(typed):
            click.echo(answer if isinstance(game, Game) else f"\n{answer}")
        if game.is_over:
            break


def _must_be_playable(context: click.Context, path: str) -> None:
    for name in ("size", "seed", "needs"):
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} is for a random world; leave it or WORLD out")
    if path == STANDARD_INPUT:
        raise click.UsageError("your moves come from standard input, so WORLD must be a file")


def _typed_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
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
