"""The shared fixtures, through the bridge and in plain swipl."""

import json
import re
import shutil

import pytest

import oracle
from annita import InputError, testing
from annita._engine._terms import encode
from annita.wumpus import STRATEGIES, World, named_worlds, search
from annita.wumpus._world import world_term
from fixtures import GRIDS, NAMED, PROLOG, ROOT, SOLUTION, TRANSCRIPT, swipl


def test_there_are_enough():
    assert len(testing.worlds()) >= 20
    assert len(testing.malformed_worlds()) >= 10
    assert sorted(named_worlds()) == sorted(map(str, testing.worlds()))


@pytest.mark.parametrize("fixture", testing.worlds(), ids=str)
def test_expected_runs(fixture):
    world = fixture.world
    assert fixture.path.read_text().startswith("# "), "a named world says why it is there"
    for strategy in ("exercise", "complete"):
        run = search(world, strategy)
        assert (run.moves, run.outcome, run.gold) == fixture.runs[strategy]
        assert (list(run.moves), run.gold) == oracle.play(world, strategy)
    assert world.needs == fixture.needs


@pytest.mark.parametrize("fixture", testing.malformed_worlds(), ids=str)
def test_expected_errors(fixture):
    with pytest.raises(InputError) as caught:
        World.read(fixture.path)
    place = fixture.path if fixture.line is None else f"{fixture.path}:{fixture.line}"
    assert str(caught.value) == f"{place}: {fixture.cause}"


OWN = "..G\n.W.\n..P\n#: needs arrow\n#:  exercise 0,1\t1,0\n#: exercise shoot:0,2 0,2 found \n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_both_languages_read_your_own_fixture(tmp_path, encoding):
    (tmp_path / "own.grid").write_text(OWN, encoding, newline="\r\n")
    [own] = testing.worlds(tmp_path)
    moves = (("query", (0, 1)), ("query", (1, 0)), ("shoot", (0, 2)), ("query", (0, 2)))
    assert (own.needs, own.runs) == ("arrow", {"exercise": (moves, "found", (0, 2))})
    goal = "forall(expected('own.grid', Each), print(Each))"
    assert swipl(goal, PROLOG / "wumpus_testing.pl", cwd=tmp_path).stdout == (
        "needs(arrow)"
        "run(exercise,[query((0,1)),query((1,0)),shoot((0,2)),query((0,2))],found((0,2)))"
    )


@pytest.mark.parametrize("note", ["exercise 0,1", "exercise 0;1 stuck", "bold found", "needs a b"])
def test_a_mistyped_expectation_is_refused(tmp_path, note):
    (tmp_path / "own.grid").write_text(f"..G\n.W.\n..P\n#: {note}\n")
    with pytest.raises(InputError, match=r"own\.grid:4: .* notation"):
        testing.worlds(tmp_path)
    plain = swipl("expected('own.grid', _)", PROLOG / "wumpus_testing.pl", cwd=tmp_path)
    assert "fixture_notation(own.grid)" in plain.stderr


def test_the_statements_transcript():
    run = search(World.read(GRIDS / "example.grid"))
    assert (run.outcome, run.gold, run.transcript) == ("found", (0, 3), TRANSCRIPT)
    plain = swipl("search(4, Plaats), print(Plaats)", "prolog/wumpus.pl")
    assert (plain.stdout, plain.stderr, plain.returncode) == (TRANSCRIPT + "0,3", "", 0)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_plain_swipl_agrees_with_the_bridge(strategy):
    goal = f"""
        expand_file_name('grids/*.grid', Files),
        forall(member(File, Files),
               ( load_world(File), grid:current_world(world(N, _, _, _)),
                 ( search(N, (R,C), [strategy({strategy})]) -> Gold = [R,C] ; Gold = null ),
                 format("@~w@~w@", [File, Gold]) ))"""
    *parts, rest = swipl(goal, "prolog/wumpus.pl").stdout.split("@")
    assert (len(parts), rest) == (3 * len(NAMED), "")
    for transcript, file, gold in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        run = search(World.read(ROOT / file), strategy)
        assert (run.transcript, run.gold and list(run.gold)) == (transcript, json.loads(gold))


def test_a_seed_gives_the_same_world_in_swipl():
    goal = "random_world(6, W, [seed(7), needs(arrow)]), world_text(W, T), write(T)"
    assert swipl(goal, "prolog/wumpus.pl").stdout == f"{World.random(6, seed=7, needs='arrow')}\n"


@pytest.mark.parametrize("strategy", ["exercise", "complete"])
def test_the_agent_plays_someone_elses_grid(strategy):
    goal = f"search(5, Gold, [strategy({strategy})]), Gold == (0,4), writeln(found)"
    plain = swipl(goal, "tests/prolog/other_grid/grid.pl", "prolog/wumpus.pl")
    assert (plain.stderr, plain.returncode) == ("", 0)
    [fixture] = [each for each in testing.worlds() if each.name == "dead-wumpus-clears"]
    marks = {"query": "", "shoot": "shoot:"}
    words = [f"{marks[action]}{r},{c}" for action, (r, c) in fixture.runs[strategy].moves]
    assert plain.stdout.split() == [*words, "found"]


def test_someone_elses_grid_cannot_load_a_world():
    goal = "load_world('grids/example.grid')"
    plain = swipl(goal, "tests/prolog/other_grid/grid.pl", "prolog/wumpus.pl")
    assert "Another module grid was loaded first" in plain.stderr


def test_a_students_grid_pl_takes_over_from_the_librarys(tmp_path):
    edited = (PROLOG / "grid.pl").read_text().replace("(1,2), (0,3), [", "(1,2), (0,1), [")
    (tmp_path / "grid.pl").write_text(edited)
    (tmp_path / "mine.pl").write_text(':- use_module("grid.pl").\n')
    goal = (
        "consult(mine), consult(mine), search(4, (0,1)), random_world(4, W, []), world_needs(W, _)"
    )
    plain = swipl(goal, PROLOG / "wumpus.pl", cwd=tmp_path)
    assert (plain.stderr, plain.returncode) == ("", 0)


def test_grid_pl_works_alone_beside_a_students_file(tmp_path):
    shutil.copy(PROLOG / "grid.pl", tmp_path)
    (tmp_path / "mine.pl").write_text(
        ':- use_module("grid.pl").\n'
        "reset.\nmember(_, _) :- fail.\n"
        "main :- grid:query((0,3), _), grid:set_world(world(2, (1,1), none, [(1,1)])),\n"
        "        query((0,1), _), grid:set_debug(false), query((1,0), _).\n"
    )
    plain = swipl("main", "mine.pl", cwd=tmp_path)
    assert (plain.stderr, plain.returncode) == ("", 0)
    assert plain.stdout == (
        "\nInvestigating 0,3,\nfound: [glitter]\n\nInvestigating 0,1,\nfound: [breeze,stench]\n"
    )


def test_under_trace_a_move_shows_only_its_call_and_its_exit():
    moves = "grid:query((0,1), _), grid:shoot((0,2)), \\+ grid:query((2,2), _)"
    plain = swipl(f"leash(-all), trace, {moves}, notrace", "prolog/examples/solution.pl")
    ports = re.findall(r"(\w+): \(\d+\) ([\w:]+)", plain.stdout + plain.stderr)
    assert ports == [
        *[("Call", "grid:query"), ("Exit", "grid:query")],
        *[("Call", "grid:shoot"), ("Exit", "grid:shoot")],
        *[("Call", "grid:query"), ("Fail", "grid:query")],
    ]


@pytest.mark.parametrize("place", ["where it lies", "in prolog/", "beside a lone grid.pl"])
def test_every_example_runs(tmp_path, place):
    goals = {
        "solution.pl": "search(4, (0,3))",
        "walker.pl": "start(S), step([no, no, no, no, no], forward, S, _)",
    }
    assert sorted(goals) == sorted(path.name for path in (PROLOG / "examples").iterdir())
    if place == "beside a lone grid.pl":
        shutil.copy(PROLOG / "grid.pl", tmp_path)
    else:
        shutil.copytree(PROLOG, tmp_path, dirs_exist_ok=True)
        goals["walker.pl"] += ", walk('grids/walk/textbook.grid', [agent(step, S)])"
    for name, goal in goals.items():
        file = PROLOG / "examples" / name
        plain = swipl(goal, file if place == "where it lies" else shutil.copy(file, tmp_path))
        assert (plain.stderr, plain.returncode) == ("", 0)


def test_the_example_solution_is_short_and_makes_the_engines_moves(tmp_path):
    assert len(SOLUTION.read_text().splitlines()) <= 80
    for file in (SOLUTION, PROLOG / "grid.pl"):
        shutil.copy(file, tmp_path)
    plain = swipl("search(4, _)", "solution.pl", cwd=tmp_path)
    assert (plain.stdout, plain.stderr) == (TRANSCRIPT, "")
    drawn = [World.random(2 + seed % 6, seed=seed, pit_probability=0.08) for seed in range(200)]
    worlds = [*named_worlds().values(), *drawn]
    terms = ",".join(encode(world_term(world)) for world in worlds)
    goal = f"forall(member(W, [{terms}]), (grid:set_world(W), arg(1, W, N), ignore(search(N, _))))"
    played = swipl(goal, "solution.pl", cwd=tmp_path).stdout
    assert played == "".join(search(world).transcript for world in worlds)
