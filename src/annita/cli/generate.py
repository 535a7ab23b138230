"""`annita generate`: draw random worlds."""

import secrets
from functools import partial
from pathlib import Path

import click

from annita._base.files import ensure_all_writable, ensure_writable, write_file, write_files
from annita.cli.destinations import names_a_folder
from annita.cli.options import (
    needs_flag,
    needs_option,
    pit_probability_option,
    refuse_beside,
)
from annita.cli.output import force_option, json_option, print_json, progress_bar
from annita.cli.run_report import world_record
from annita.cli.walk_options import (
    either_size_option,
    rules_option,
    size_flag,
    square_side,
)
from annita.walk import Cave, Rules, RuleSet, Size
from annita.wumpus import Need, World

# A world, the start of its file's name, and the options that draw it.
_Drawn = tuple[World | Cave, str, str]


@click.command("generate")
@rules_option(None)
@either_size_option
@pit_probability_option
@needs_option
@click.option(
    "--seed", type=int, help="The first world's seed; each next is 1 more. Default: random."
)
@click.option(
    "-n", "--count", type=click.IntRange(1, 100_000), default=1, help="How many worlds. Default: 1."
)
@click.option(
    "-o", "--output", metavar="PATH", help="Save the world as this file, or several in this folder."
)
@force_option
@json_option
def command(
    rules: RuleSet | None,
    size: Size | None,
    pit_probability: float,
    needs: list[Need],
    seed: int | None,
    count: int,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make random worlds, or with --rules caves to walk in.

    The first line of each map is the command that makes it again.
    """
    first = secrets.randbelow(10**9) if seed is None else seed
    if rules is None:
        draw = partial(_world, square_side(size), pit_probability, needs)
    else:
        refuse_beside("--rules", {"--needs": needs})
        draw = partial(_cave, Rules(rules, pit_probability=pit_probability), size)
    maps, seeds = {}, range(first, first + count)
    in_folder = output is not None and (count > 1 or names_a_folder(output))
    if output is not None and not in_folder:
        ensure_writable(output, overwrite=force)
    with progress_bar("Drawing") as update:
        for done, each in enumerate(seeds, start=1):
            world, stem, settings = draw(each)
            if output is not None and in_folder and done == 1:
                files = (Path(output, f"{stem}-{later}.grid") for later in seeds)
                ensure_all_writable(files, overwrite=force)
            if output is not None or not as_json:
                text = f"# annita generate {settings} --seed {each}\n{world}\n"
                maps[f"{stem}-{each}.grid"] = text
            if as_json:
                need = {"needs": world.needs} if isinstance(world, World) else {}
                print_json({"seed": each, **need, **world_record(world)})
            update(done, count)
    if output is None:
        click.echo("\n".join(maps.values()), nl=False)
    elif in_folder:
        write_files(output, maps, overwrite=force)
    else:
        write_file(output, "".join(maps.values()), overwrite=force)


def _world(size: int, pit_probability: float, needs: list[Need], seed: int) -> _Drawn:
    world = World.random(size, seed=seed, pit_probability=pit_probability, needs=needs or None)
    settings = f"--size {size} -p {pit_probability}" + needs_flag(needs)
    return world, f"world-{size}x{size}", settings


def _cave(rules: Rules, size: Size | None, seed: int) -> _Drawn:
    settings = f"--rules {rules.name}{size_flag(size)} -p {rules.pit_probability}"
    return Cave.random(size, seed=seed, rules=rules), f"cave-{rules.name}", settings
