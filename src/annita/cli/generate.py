"""`annita generate`: draw random worlds."""

import os
import secrets

import click

from annita._base.files import write_file, write_files
from annita.cli.output import force_option, json_option, print_json, progress_bar
from annita.cli.run_report import world_record
from annita.cli.wumpus_options import needs_option, pit_probability_option, size_option
from annita.wumpus import Need, World


@click.command("generate")
@size_option
@pit_probability_option
@needs_option
@click.option(
    "--seed", type=int, help="The first world's seed; the next count on. Default: random."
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
    size: int,
    pit_probability: float,
    needs: Need | None,
    seed: int | None,
    count: int,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Draw standard random worlds.

    The first line of each map is the command that draws it again.
    """
    first = secrets.randbelow(10**9) if seed is None else seed
    settings = f"--size {size} -p {pit_probability}" + (f" --needs {needs}" if needs else "")
    maps = {}
    with progress_bar("Drawing") as update:
        for done, each in enumerate(range(first, first + count), start=1):
            world = World.random(size, seed=each, pit_probability=pit_probability, needs=needs)
            if output is not None or not as_json:
                text = f"# annita generate {settings} --seed {each}\n{world}\n"
                maps[f"world-{size}x{size}-{each}.grid"] = text
            if as_json:
                print_json({"seed": each, "needs": world.needs, **world_record(world)})
            update(done, count)
    if output is None:
        click.echo("\n".join(maps.values()), nl=False)
    elif count > 1 or output.endswith(("/", os.sep)) or os.path.isdir(output):
        write_files(output, maps, overwrite=force)
    else:
        write_file(output, "".join(maps.values()), overwrite=force)
