"""What `annita search` does for the sake of large boards, tried on small ones."""

import dataclasses
import json
import pickle

import pytest

from annita.wumpus import World, replay, search
from fixtures import AGENTS, GRIDS, swipl

EXAMPLE = GRIDS / "example.grid"
LIMIT = "MAX_EXPLAINED_STEPS"


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("annita.cli.search.search", lambda *_, **__: pytest.fail("it searched"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--odds"], "limited to boards of 1000x1000"),
        (["--cell", "5,1001"], "(5,1001) is off the 1001x1001 board"),
        (["--after", 1_002_003], "no point after 1002003 steps in a run of at most 1002002"),
        (["--svg", "big.svg"], "past the limit of 200x200"),
    ],
)
def test_a_question_past_a_limit_is_refused_first(
    annita, no_search, monkeypatch, tmp_path, options, message
):
    world = World(1001, wumpus=(5, 5), pits=[(7, 7)], name="big")
    monkeypatch.setattr("annita.cli.search.read_worlds", lambda *_, **__: [world])
    monkeypatch.chdir(tmp_path)
    result = annita("search", "big", "--json", "--cell", "0,0", *options)
    record = json.loads(result.stdout)
    assert (result.exit_code, record["world"], record["outcome"]) == (2, "big", "invalid")
    assert message in result.stderr


@pytest.mark.parametrize(("limit", "status"), [(11, 2), (12, 0)])
def test_a_run_too_long_to_explain_is_refused_first(annita, request, monkeypatch, limit, status):
    for module in ("_run", "_steps"):
        monkeypatch.setattr(f"annita.wumpus.{module}.{LIMIT}", limit)
    assert annita("search", EXAMPLE, "--why", "-q").exit_code == 0
    if status:
        request.getfixturevalue("no_search")
    result = annita("search", EXAMPLE, "--why")
    assert (result.exit_code, "past the limit of 11 steps" in result.stderr) == (status, status > 0)


def test_each_world_gets_its_line_if_the_agent_does_not_load(annita):
    worlds = [EXAMPLE, GRIDS / "hit.grid"]
    for agent, names in ((AGENTS / "faulty/load-error.pl", map(str, worlds)), ("none.pl", [None])):
        result = annita("search", *worlds, "--agent", agent, "--json")
        records = list(map(json.loads, result.stdout.splitlines()))
        assert [(r["world"], r["outcome"]) for r in records] == [(n, "invalid") for n in names]
        assert {f"annita: {r['error']}\n" for r in records} == {result.stderr}
        assert result.exit_code == 2


@pytest.mark.parametrize("options", [[], ["--why"], ["--json"], ["--json", "--why", "--odds"]])
def test_the_pieces_of_a_report_leave_no_seam(annita, monkeypatch, options):
    whole = annita("search", EXAMPLE, *options).stdout
    monkeypatch.setattr("annita.cli.run_report._STEPS_AT_ONCE", 5)
    assert annita("search", EXAMPLE, *options).stdout == whole
    if "--json" in options:
        assert f"{json.dumps(json.loads(whole))}\n" == whole


@pytest.mark.parametrize("name", ["example", "needs-luck", "gold-in-pit"])
def test_a_long_run_is_played_again_to_the_same_answers(monkeypatch, name):
    run = search(World.read(GRIDS / f"{name}.grid"), "bold", pit_probability=0.3)

    def answers():
        points = range(1, len(run.steps) + 1)
        return [(run.odds(after=n), run.why((2, 2), after=n), run.hint(after=n)) for n in points]

    sent = answers()
    monkeypatch.setattr(f"annita.wumpus._run.{LIMIT}", 0)
    monkeypatch.setattr("annita.wumpus._run.move_terms", lambda _: pytest.fail("it sent moves"))
    assert answers() == sent


def test_steps_are_still_a_tuple():
    world = World(120, wumpus=(60, 60), pits=[(90, 90)])
    run = search(world)
    assert pickle.loads(pickle.dumps(run)).steps[-1] == run.steps[-1]
    assert type(run.steps) is tuple
    assert run.steps is run.steps
    assert len({step.cell for step in run.steps}) == 120 * 120 - 1
    assert dataclasses.replace(run, steps=run.steps[:2]).steps == run.steps[:2]


def test_the_transcript_of_failed_moves_is_that_of_grid_pl():
    moves = [("shoot", (1, 2)), ("shoot", (0, 1)), ("query", (1, 2)), ("query", (2, 2))]
    calls = {"shoot": "ignore(shoot({}))", "query": "ignore(query({}, _))"}
    made = ",".join(calls[action].format(cell) for action, cell in moves)
    goal = f"grid:current_world(World), grid:with_world(World, ({made}), [debug(true)])"
    assert replay(World.read(EXAMPLE), moves).transcript == swipl(goal, "prolog/grid.pl").stdout
