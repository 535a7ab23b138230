"""Whatever we print as a world reads back, in either game, and a part of a world never does."""

import json
import pprint

import click
import pytest

from annita import InputError
from annita.cli.run_report import world_record
from annita.draw import board_text
from annita.walk import Cave, replay, walk
from annita.wumpus import Agent, World, named_worlds, search
from fixtures import GRIDS, PROLOG, swipl

NAMES = ["example", "hit", "all-on-one-cell", "no-gold", "smallest", "two-digit-cells"]
CAVES = [
    Cave((5, 3), wumpus=(5, 2), gold=(4, 1), pits=[(2, 1), (4, 1)]),
    Cave((4, 6), wumpus=(1, 6), gold=(1, 6)),
    Cave((1, 3), wumpus=(1, 2), gold=(1, 3)),
    Cave((3, 1), wumpus=(3, 1), gold=(2, 1)),
    Cave(11, wumpus=(11, 11), gold=(11, 11), pits=[(11, 11), (1, 10)]),
]
EXAMPLE = World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))
AS_CAVE = Cave(4, wumpus=(3, 2), gold=(4, 1), pits=[(3, 3)])


def printed(world, record, run, columns):
    yield from (str(world), repr(world), repr(record), pprint.pformat(record, width=20))
    for style in ({}, {"indent": 2}, {"separators": ",:", "sort_keys": True}):
        yield json.dumps({"seed": -1, **record}, **style)
    for color in (False, True):
        yield board_text(world, color=color, width=200)
        for after, width in ((1, 200), (None, 200), (1, 4 * columns + 5)):
            text = board_text(run, after=after, color=color, width=width)
            yield from {text, click.unstyle(text)}


@pytest.mark.parametrize("name", NAMES)
def test_worlds_read_back(name):
    world = World.read(GRIDS / f"{name}.grid")
    run = search(world, "bold")
    for text in printed(world, world_record(world), run, world.size):
        assert World.parse(text) == world, text


@pytest.mark.parametrize("cave", CAVES, ids=lambda cave: str(cave.size))
def test_caves_read_back(cave):
    for text in printed(cave, cave.record(), replay(cave, "LRF"), cave.width):
        assert Cave.parse(text, start="top-right") == cave, text


def test_a_board_with_a_sound_or_a_missed_move_reads_back():
    for actions in ("RF", "LFRS"):
        assert Cave.parse(board_text(replay(AS_CAVE, actions))) == AS_CAVE
    text = board_text(Agent(GRIDS.parent / "tests/agents/faulty/gave-up.pl").search(EXAMPLE))
    assert "{ G }" in text
    assert World.parse(text) == EXAMPLE


def test_each_game_reads_the_others():
    for text in (repr(EXAMPLE), json.dumps(world_record(EXAMPLE))):
        assert Cave.parse(text) == AS_CAVE
    for text in (str(AS_CAVE), repr(AS_CAVE), json.dumps(AS_CAVE.record())):
        assert World.parse(text) == EXAMPLE
    assert World.parse(board_text(AS_CAVE)) == EXAMPLE
    assert Cave.parse(board_text(EXAMPLE), start="top-left") == AS_CAVE


@pytest.mark.parametrize(
    ("command", "play", "world"), [("search", search, EXAMPLE), ("walk", walk, AS_CAVE)]
)
def test_whole_reports_give_the_true_world_or_else_the_counter_world(annita, command, play, world):
    def read(*options):
        report = annita(command, "-", "--cell", "3,3", "--after", 1, *options, input=str(world))
        return type(world).parse(report.stdout)

    counter_world = play(world).why((3, 3), after=1).counter_world
    assert read("--why", "--odds") == world != counter_world
    assert read("-q") == read("--json", "--odds") == counter_world


def test_what_the_commands_write(annita, tmp_path):
    for read, options, world in (
        (World.read, [], World.random(4, seed=3)),
        (Cave.read, ["--rules", "textbook", "--size", "3x5"], Cave.random((3, 5), seed=3)),
    ):
        line = annita("generate", *options, "--seed", 3, "--json", "-o", tmp_path / "a", "--force")
        (tmp_path / "b").write_text(line.stdout)
        assert read(tmp_path / "a") == read(tmp_path / "b") == world


@pytest.mark.usefixtures("short_suite")
def test_the_report_of_a_fault(annita):
    line = annita("check", GRIDS.parent / "tests/agents/faulty/gave-up.pl", "--json").stdout
    (fault,) = json.loads(line)["faults"]
    for text in (line, fault["goal"]):
        assert World.parse(text) == World(**fault["world"])


def test_prolog_terms():
    goal = """random_world(5, W, [seed(2)]), print(W), nl, portray_clause(w(W)), writeq(x = W), nl,
              use_module(wumpus_walk), read_cave('../grids/walk/textbook.grid', C), print(C)"""
    *worlds, cave = swipl(goal, "wumpus.pl", cwd=PROLOG).stdout.splitlines()
    assert list(map(World.parse, worlds)) == [World.random(5, seed=2)] * 3
    assert Cave.parse(cave) == Cave.read(GRIDS / "walk/textbook.grid")


def test_a_json_line_has_no_limit_of_length():
    world = World.random(100, seed=0, pit_probability=0.6)
    line = json.dumps(world_record(world))
    assert len(line) > 50_000
    assert World.parse(line) == world


@pytest.mark.parametrize("read", [World.parse, Cave.parse])
def test_a_part_of_a_world_is_refused(read):
    large, cave = World.random(30, seed=1), Cave.random(30, seed=1)
    excerpts = [
        board_text(each, color=c, width=50) for each in (large, cave) for c in (False, True)
    ]
    known = board_text(search(named_worlds()["hit"]), width=30).split("The true")[0]
    for why, texts in {
        "cut from a larger one": [*excerpts, *(text.split("\n\n")[1] for text in excerpts)],
        "what the agent knew": [known],
        "the robot has taken it": [board_text(walk(AS_CAVE))],
        "shortened": [repr(large), repr(cave), "W = world(4, (1, 2), (0, 3), [(2, 2)|...])."],
    }.items():
        for text in texts:
            with pytest.raises(InputError, match=f"only part of a world: .*{why}"):
                read(text)
