"""All that a program written against Annita can rely on, as plain data.

Run as a script at a release, it prints the record that `test_release.py` holds later versions to.
"""

import dataclasses
import hashlib
import inspect
import json
import subprocess
import sys
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

from annita.cli import main
from annita.wumpus import NEEDS, World, named_worlds

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = [
    "annita",
    *(f"annita.{name}" for name in ("wumpus", "walk", "gym", "check", "draw", "tiles", "flip")),
]
PROLOG_MODULES = ("grid", "wumpus", "wumpus_check", "wumpus_walk")
JSON_COMMANDS = [
    "search {grids}/example.grid --why --cell 2,2 --odds",
    "search {grids}/needs-luck.grid",
    "search {grids}/malformed/no-pit.grid",
    "search {grids}/hit.grid --agent {agents}/faulty/unsafe.pl",
    "generate --seed 1",
    "evaluate -n 5 --csv {table}",
    "evaluate --exact --size 2",
    "check {agents}/faulty/unsafe.pl --csv {table}",
    "check missing.pl",
    "tiles {tests}/python/tiles/fixtures/tiles.txt",
    "flip - --best",
    "doctor",
    "walk {grids}/walk/textbook.grid --why --cell 2,2 --odds",
    "walk --agent {root}/examples/dodger.py",
    "generate --rules uci --seed 1",
    "tournament {root}/examples/dodger.py -n 5 --csv {table}",
    "check {root}/examples/dodger.py -n 5 --csv {table}",
]


def python_names():
    """Each public name and member, with its parameters or values where it has any."""
    names = {}
    for package in PACKAGES:
        module = import_module(package)
        for name in module.__all__:
            thing = getattr(module, name)
            names[f"{package}.{name}"] = _shape(thing)
            if inspect.isclass(thing) and thing.__module__.startswith("annita"):
                for member in _members(thing):
                    names[f"{package}.{name}.{member}"] = _shape(getattr(thing, member, None))
    return names


def _members(cls):
    fields = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    own = [name for name in vars(cls) if name in ("_repr_svg_", "__getitem__") or name[0] != "_"]
    return sorted({*own, *(name for name in fields if name[0] != "_")})


def _shape(thing):
    if typing.get_origin(thing) is typing.Literal:
        return {"values": list(typing.get_args(thing))}
    if isinstance(thing, tuple) and all(isinstance(value, str) for value in thing):
        return {"values": list(thing)}
    function = thing.__init__ if inspect.isclass(thing) else thing
    if not inspect.isfunction(function):
        return {}
    return {
        "parameters": [
            " ".join([p.name, p.kind.name.lower(), *_default(p)])
            for p in inspect.signature(function).parameters.values()
            if p.name[0] != "_"
        ]
    }


def _default(parameter):
    if parameter.default is parameter.empty:
        return []
    is_plain = isinstance(parameter.default, str | int | float | tuple | None)
    return ["=", repr(parameter.default) if is_plain else "..."]


def command_options(command=main, path="annita"):
    """For each command: how each option is spelt, what it takes, and its choices."""
    found = {path: []}
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            takes = "" if parameter.is_flag else " VALUE"
            choices = [f" {choice}" for choice in getattr(parameter.type, "choices", [])]
            found[path] += [name + end for name in parameter.opts for end in [takes, *choices]]
        else:
            found[path].append(f"argument x{parameter.nargs}")
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= command_options(command.get_command(context, name), f"{path} {name}")
    return found


def prolog_predicates():
    """The exports of each public module, and the predicates that it declares public."""
    goal = """forall(( member(M, [%s]), current_predicate(M:N/A), functor(H, N, A),
                       once(( predicate_property(M:H, exported) ; predicate_property(M:H, public)
                            ; M:N == grid:default_world )) ),
                     format("~w ~w/~w~n", [M, N, A]))"""
    files = [ROOT / "prolog" / f"{module}.pl" for module in PROLOG_MODULES]
    command = ["swipl", "-f", "none", "-g", goal % ",".join(PROLOG_MODULES), "-t", "halt", *files]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return {
        module: sorted(line.split()[1] for line in lines if line.split()[0] == module)
        for module in PROLOG_MODULES
    }


def output_keys(command):
    """The exit status, each JSON key with its type, and the CSV's columns in their places."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        tests = ROOT / "tests"
        places = {"grids": ROOT / "grids", "agents": tests / "agents", "tests": tests}
        words = [word.format(table=table, root=ROOT, **places) for word in command.split()]
        result = CliRunner().invoke(main, [*words, "--json"], input="1 -1\n1 1\n")
        header = table.read_text("utf-8-sig").splitlines()[0].split(",") if table.exists() else []
    keys = {key for line in result.stdout.splitlines() for key in _keys(json.loads(line), "")}
    columns = [f"column {place} {name}" for place, name in enumerate(header)]
    return [f"status {result.exit_code}", *sorted(keys), *columns]


def _keys(value, path):
    yield path or "."
    if value is not None:
        yield f"{path or '.'} {type(value).__name__}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")


def worlds():
    """A digest of each named world, and of the worlds of 25 seeds under each setting."""
    settings = [(2, 0.2, None), (4, 0.2, None), (7, 0.01, None), (30, 0.6, None)]
    settings += [(4, 0.15, need) for need in NEEDS]
    groups = {name: [world] for name, world in named_worlds().items()}
    for size, p, need in settings:
        groups[f"size {size}, p {p}, needs {need}"] = [
            World.random(size, seed=seed, pit_probability=p, needs=need) for seed in range(-5, 20)
        ]
    return {
        name: [hashlib.sha256("\n".join(map(str, group)).encode()).hexdigest()[:16]]
        for name, group in groups.items()
    }


if __name__ == "__main__":
    record = {
        "python": python_names(),
        "options": command_options(),
        "prolog": prolog_predicates(),
        "output": {command: output_keys(command) for command in JSON_COMMANDS},
        "worlds": worlds(),
    }
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for part, entries in record.items()
    )
    sys.stdout.write("{" + ",\n".join(parts) + "}\n")
