import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

import oracle
from annita import InputError
from annita.wumpus import NEEDS, World, search

EXAMPLE = World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))


def test_is_an_immutable_value():
    same = World(np.int64(4), wumpus=[1, 2], pits=np.array([[2, 2], [2, 2]]), gold=(0, 3), name="x")
    assert {EXAMPLE, same, pickle.loads(pickle.dumps(EXAMPLE)), eval(repr(EXAMPLE))} == {EXAMPLE}
    with pytest.raises(FrozenInstanceError):
        EXAMPLE.size = 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pits": []}, "no pit"),
        ({"wumpus": (0, 1)}, "the start is not quiet"),
        ({"gold": (2**70, 0)}, "is off the board"),
        ({"size": 2001}, "outside the limit"),
        ({"size": 4.0}, "must be a whole number"),
        ({"pits": (2, 2)}, r"a pit must be a \(row, column\) pair"),
        ({"wumpus": "1),halt,(2"}, "must be a"),
    ],
)
def test_illegal_coordinates(change, message):
    with pytest.raises(InputError, match=message):
        World(**{"size": 4, "wumpus": (1, 2), "pits": [(2, 2)], **change})


def test_a_path_is_not_a_world():
    with pytest.raises(TypeError, match=r"use World\.read"):
        search("grids/example.grid")


def test_writing_never_overwrites_unasked(tmp_path):
    path = tmp_path / "w.grid"
    EXAMPLE.write(path)
    with pytest.raises(InputError, match="already exists"):
        World.random(5).write(path)
    assert World.read(path) == EXAMPLE
    with pytest.raises(InputError, match="name too long"):
        EXAMPLE.write(tmp_path / ("w" * 300))
    assert list(tmp_path.iterdir()) == [path]


def test_seeds_keep_their_worlds():
    """These are a promise to users: never update them."""
    assert World.random(4, seed=0) == World(
        4, wumpus=(0, 3), pits=[(1, 1), (1, 3), (3, 2)], gold=(1, 1)
    )
    assert World.random(5, seed=-3, pit_probability=0.05) == World(
        5, wumpus=(3, 2), pits=[(0, 2)], gold=(4, 1)
    )
    assert World.random(4, seed=10**20, needs="reasoning") == World(
        4, wumpus=(2, 1), pits=[(0, 2), (2, 2)], gold=(3, 1)
    )


def test_random_worlds_have_the_standard_distribution():
    worlds = [World.random(3, seed=seed, pit_probability=0.1) for seed in range(3000)]
    cells = oracle.hazard_cells(3)
    expected = {
        "pit": dict.fromkeys(cells, 0.1 / (1 - 0.9**6)),
        "wumpus": dict.fromkeys(cells, 1 / 6),
        "gold": dict.fromkeys(oracle.board(3)[1:], 1 / 8),
    }
    seen = {
        "pit": Counter(pit for world in worlds for pit in world.pits),
        "wumpus": Counter(world.wumpus for world in worlds),
        "gold": Counter(world.gold for world in worlds),
    }
    for thing, chances in expected.items():
        shares = {cell: count / len(worlds) for cell, count in seen[thing].items()}
        assert shares == pytest.approx(chances, abs=0.025)


@pytest.mark.parametrize("need", NEEDS)
def test_the_filter(need):
    assert {oracle.needs(World.random(5, seed=seed, needs=need)) for seed in range(5)} == {need}


def test_a_filter_that_cannot_be_met_gives_up():
    with pytest.raises(InputError, match='none of 10,000 random 2x2 worlds needs "arrow"'):
        World.random(2, seed=0, needs="arrow")


@pytest.mark.parametrize("p", [0, 1, -0.1, 20, float("nan"), float("inf")])
def test_bad_pit_probability(p):
    with pytest.raises(InputError, match="the pit probability is"):
        World.random(pit_probability=p)


def test_several_needs_give_the_first_world_that_has_one():
    safe = ["neighbours", "arrow", "reasoning"]
    worlds = [World.random(4, seed=seed, needs=safe) for seed in range(40)]
    assert set(map(oracle.needs, worlds)) == set(safe)
    assert worlds == [World.random(4, seed=n, needs=w.needs) for n, w in enumerate(worlds)]
    with pytest.raises(InputError, match="needs is empty"):
        World.random(needs=[])
