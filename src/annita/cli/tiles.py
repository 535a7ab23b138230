"""`annita tiles`: assemble puzzles, or cut an image into one."""

import click
from click.core import ParameterSource
from numpy.typing import ArrayLike

from annita._base.files import ensure_writable, source_name
from annita.cli.help import GroupedCommand
from annita.cli.output import BAD_INPUT, force_option, json_option, print_json, report_error
from annita.errors import InputError
from annita.tiles import MAX_STEPS, SEA_MONSTER, Assembly, as_pattern, assemble, cut, read_image

_SOLVING_OPTIONS = ("as_json", "png", "pattern", "max_steps")
_CUTTING_OPTIONS = ("tile_size", "seed", "output")
_RESULT_KEYS = ("corners", "ids", "orientations", "monsters", "roughness", "unique")


@click.command(
    "tiles",
    short_help="Assemble an image from scrambled tiles.",
    cls=GroupedCommand,
    groups={"To make a puzzle": "--cut --tile-size --seed --output"},
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
@click.option("--png", metavar="F", help="Draw the image with its monsters marked.")
@click.option("--pattern", metavar="F", help="Look for this drawing instead of the sea monster.")
@click.option(
    "--max-steps",
    metavar="N",
    type=click.IntRange(min=1),
    default=MAX_STEPS,
    show_default=True,
    help="Give up after trying this many placements.",
)
@click.option("--cut", "cutting", is_flag=True, help="Make a puzzle of the image in FILE.")
@click.option("--tile-size", metavar="N", type=int, help="With --cut: pixels a side, with border.")
@click.option("--seed", metavar="N", type=int, help="With --cut: the same seed, the same puzzle.")
@click.option("-o", "--output", metavar="F", help="With --cut: save the puzzle, not print it.")
@force_option
@click.pass_context
def command(
    context: click.Context,
    files: tuple[str, ...],
    as_json: bool,
    png: str | None,
    pattern: str | None,
    max_steps: int,
    cutting: bool,
    tile_size: int | None,
    seed: int | None,
    output: str | None,
    force: bool,
) -> None:
    """Assemble the tiles in each FILE ('-' is standard input).

    Prints the product of the corner ids, the grid of ids, the number of sea monsters and the
    roughness. With --cut, FILE is a picture or a drawing in '#' and '.' to make a puzzle of.
    """
    _check_options(context, cutting)
    if len(files) > 1 and (cutting or png is not None):
        raise click.UsageError(f"{'--cut' if cutting else '--png'} takes one FILE.")
    if png == "-":
        raise click.UsageError("--png needs a file name: the results go to standard output.")
    output = None if output == "-" else output
    if output is not None:
        ensure_writable(output, overwrite=force)
    if cutting:
        puzzle = cut(read_image(files[0]), tile_size=tile_size, seed=seed)
        if output is None:
            click.echo(str(puzzle), nl=False)
        else:
            puzzle.write(output, overwrite=force)
        return

    shape = _read_pattern(pattern)
    solved = 0
    for file in files:
        try:
            assembly = assemble(file, pattern=shape, max_steps=max_steps)
        except InputError as error:
            report_error(error)
            if as_json:
                print_json({"file": file, **dict.fromkeys(_RESULT_KEYS), "error": str(error)})
            continue
        if as_json:
            print_json({"file": file, **_results(assembly), "error": None})
        else:
            if len(files) > 1:
                click.echo(f"\n{source_name(file)}" if solved else source_name(file))
            click.echo(str(assembly))
        if png is not None:
            assembly.write_png(png, overwrite=force)
        solved += 1
    if solved < len(files):
        context.exit(BAD_INPUT)


def _check_options(context: click.Context, cutting: bool) -> None:
    for option in context.command.params:
        out_of_place = option.name in (_SOLVING_OPTIONS if cutting else _CUTTING_OPTIONS)
        source = context.get_parameter_source(option.name or "")
        if out_of_place and source is ParameterSource.COMMANDLINE:
            fault = "does not go with" if cutting else "needs"
            raise click.UsageError(f"{option.opts[-1]} {fault} --cut.")


def _read_pattern(path: str | None) -> ArrayLike:
    return SEA_MONSTER if path is None else as_pattern(read_image(path), source_name(path))


def _results(assembly: Assembly) -> dict[str, object]:
    return {
        "corners": assembly.corners,
        "ids": assembly.ids.tolist(),
        "orientations": assembly.orientations.tolist(),
        "monsters": len(assembly.monsters),
        "roughness": assembly.roughness,
        "unique": assembly.unique,
    }
