"""Whatever a release offered is still there. Never edit a record to make these pass."""

import json
from pathlib import Path

import pytest

from release import surface

RECORDS = [json.loads(path.read_text()) for path in Path(__file__).parent.glob("*.json")]


def released(part):
    return [entry for record in RECORDS for entry in record[part].items()]


def lost(promised, present):
    return [item for item in promised if item not in present]


def breaks(old, new):
    """The ways in which a call or a value that suited the shape `old` does not suit `new`."""
    before, after = old.get("parameters", []), new.get("parameters", [])
    positional = [p for p in before if "keyword_only" not in p]
    required = [p for p in lost(after, before) if " = " not in p and " var_" not in p]
    moved = positional if after[: len(positional)] != positional else []
    return (
        lost(old.get("values", []), new.get("values", [])) + lost(before, after) + required + moved
    )


@pytest.mark.parametrize(
    ("after", "broken"),
    [
        (["a p", "b p = 1", "c keyword_only = 2", "d keyword_only = 3"], False),
        (["a p", "b p = 1", "d p = 3", "c keyword_only = 2"], False),
        (["a p", "d p = 3", "b p = 1", "c keyword_only = 2"], True),
        (["a p", "b p = 9", "c keyword_only = 2"], True),
        (["a p", "b p = 1"], True),
        (["a p", "b p = 1", "c keyword_only = 2", "d keyword_only"], True),
    ],
)
def test_what_counts_as_a_break(after, broken):
    before = ["a p", "b p = 1", "c keyword_only = 2"]
    assert bool(breaks({"parameters": before}, {"parameters": after})) == broken


def test_python_names_and_parameters():
    today = surface.python_names()
    assert len(released("python")) > 150
    assert lost(dict(released("python")), today) == []
    assert {name: b for name, old in released("python") if (b := breaks(old, today[name]))} == {}


@pytest.mark.parametrize(
    ("part", "describe"),
    [
        ("options", surface.command_options),
        ("prolog", surface.prolog_predicates),
        ("worlds", surface.worlds),
    ],
)
def test_options_predicates_and_worlds(part, describe):
    today = describe()
    assert released(part)
    assert {k: gone for k, old in released(part) if (gone := lost(old, today.get(k, [])))} == {}


@pytest.mark.parametrize(("command", "keys"), released("output"), ids=lambda v: str(v)[:40])
def test_statuses_json_keys_and_csv_columns(command, keys):
    assert lost(keys, surface.output_keys(command)) == []
