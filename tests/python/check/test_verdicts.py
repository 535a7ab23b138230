"""A verdict rests on the statement alone, and points into the student's code."""

import json
import shutil
from functools import cache

import pytest

from annita.check import check
from annita.wumpus import Agent, World, evaluate, named_worlds
from fixtures import AGENTS, GRIDS, PROLOG, SOLUTION, swipl, twisted_solution

CASES = AGENTS / "cases"
EXAMPLE = GRIDS / "example.grid"
BODY = SOLUTION.read_text()


@cache
def report(name, **options):
    return check(CASES / f"{name}.pl", time_limit=0.5, **options)


def only_fault(name, **options):
    [fault] = report(name, **options).faults
    return fault


@pytest.fixture
def run(tmp_path):
    def play(content, world="hit", **others):
        for name, text in {"mine.pl": content, **others}.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Agent(tmp_path / "mine.pl", time_limit=1).search(named_worlds()[world])

    return play


@pytest.mark.parametrize("name", ["encoding", "in-thread", "chatty"])
@pytest.mark.usefixtures("short_suite")
def test_what_swipl_runs_passes(tmp_path, name):
    result = check(twisted_solution(name, tmp_path), time_limit=0.5)
    assert (result.faults, result.remarks, result.warnings) == ((), (), ())
    assert set(result.skills.values()) == {1}


def test_a_thread_started_while_loading_is_there_in_every_world(tmp_path):
    agent = Agent(twisted_solution("thread-at-load", tmp_path))
    assert agent.search(named_worlds()["hit"]).ending == "found"
    theirs, ours = evaluate(agent, 4, workers=1), evaluate("exercise", 4)
    assert (theirs.outcomes, theirs.errors) == (ours.outcomes, 0)


LOADS = {
    "latin-1, declared": f":- encoding(iso_latin_1).\ng('één').\n{BODY}".encode("latin-1"),
    "a script line": f"#!/usr/bin/env swipl\n{BODY}",
    "iso": f"{BODY}:- set_prolog_flag(iso, true).",
    "no autoloading": f":- use_module(library(lists)).\n{BODY}:- set_prolog_flag(autoload, false).",
    "other flags": BODY
    + "".join(
        f":- set_prolog_flag({flag}).\n"
        for flag in (
            "occurs_check, error",
            "double_quotes, codes",
            "prefer_rationals, true",
            "character_escapes, false",
            "gc, false",
        )
    ),
    "a library that is not there": f":- use_module(library(lsits)).\n{BODY}",
    "its own versions of library predicates": f"{BODY}option(_, _, _) :- fail.\nmember(a, b).",
    "tabling": f":- table beside/2.\n{BODY}",
    "an alarm while loading": f":- call_with_time_limit(9, true).\n{BODY}".replace(
        "    explore(N, Known, [], ready, Plaats).",
        "catch(call_with_time_limit(0.01, sleep(60)), _, true),"
        "explore(N, Known, [], ready, Plaats).",
    ),
    "a long loop in constant space": BODY.replace("    Known = [", "    count(3000000), Known = [")
    + "count(0) :- !.\ncount(N) :- M is N - 1, count(M).",
}


@pytest.mark.parametrize("content", LOADS.values(), ids=LOADS)
def test_whatever_swipl_loads(run, content):
    assert run(content).ending == "found"


def test_files_beside_the_agent(run):
    text = BODY.replace("    Known = [", "    see('data.txt'), read(X), seen, X == one, Known = [")
    others = {"data.txt": "one.", "part.pl": ":- encoding(utf8).\npart('é')."}
    start = ":- load_files(part, [encoding(utf8)]).\n:- include(part).\n"
    assert run(start + text, **others).ending == "found"


@pytest.mark.parametrize(
    ("name", "kind", "said"),
    [
        ("literal-method", "gave-up", "the wumpus lies dead"),
        ("shoots-after-gold", "early-shot", "after it had seen glitter"),
    ],
)
def test_beyond_the_statement_is_a_remark_or_a_strict_fault(name, kind, said):
    [remark] = report(name).remarks
    assert (report(name).passed, said in remark) == (True, True)
    fault = only_fault(name, strict=True)
    assert (fault.kind, said in fault.message, report(name, strict=True).remarks) == (
        kind,
        True,
        (),
    )


def test_facts_left_from_the_last_search_are_a_warning():
    [warning] = report("stale-facts").warnings
    assert report("stale-facts").passed
    assert warning.startswith("A second search in the same swipl goes wrong")


@pytest.mark.parametrize(
    ("name", "kind", "line", "predicate", "said"),
    [
        ("typo", "error", 12, "zoek/5", "Did you mean append/3?"),
        ("instantiation", "error", 17, "buur/3", "before it has a value"),
        ("blind", "unsafe", 2, "search/2", "It queried (1,1) and died."),
        ("repeats-a-cell", "timeout", 8, "zoek/5", "It queried (0,1) again and again."),
        ("three-items", "gave-up", 12, "zoek/5", "wumpus((0,2))] did not unify with [_,_,_]."),
        ("halts-while-loading", "error", 4, None, "halt while it was loading"),
        ("any-answer", "wrong-answer", None, None, "Called with Plaats = (2,2), it succeeded"),
    ],
)
def test_a_fault_points_into_the_code(name, kind, line, predicate, said):
    fault = only_fault(name)
    assert (fault.kind, fault.line, fault.predicate) == (kind, line, predicate)
    assert said in f"{fault.message} {fault.hint}"
    assert "Look for glitter" not in fault.hint
    if line is not None:
        source = (CASES / f"{name}.pl").read_text().splitlines()[line - 1].strip()
        assert (fault.file, fault.source) == (f"{name}.pl", source)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_lines_count_alike_however_the_file_was_saved(run, encoding):
    text = "% één €\r\n" * 30 + "search(_, _) :-\r\n  true,\r\n  grid:query((0,2), _).\r\n"
    misstep = run(text.encode(encoding)).missteps[0]
    assert (misstep.kind, misstep.line, misstep.source) == ("unsafe", 33, "grid:query((0,2), _).")


@pytest.mark.usefixtures("short_suite")
def test_a_search_while_loading_is_named():
    result = report("searches-while-loading")
    assert "A search ran while the file was loading" in result.faults[0].message
    assert result.faults[0].source == ":- search(4, P), writeln(P)."


def test_a_loop_is_shown_once(annita):
    options = ["--agent", CASES / "repeats-a-cell.pl", "--time-limit", 0.3]
    text = annita("search", EXAMPLE, "--why", *options).stdout
    assert (text.count("Investigating"), text.count("again and again")) == (2, 1)
    assert "repeats-a-cell.pl:8: grid:query(C, M)" in text


@pytest.mark.usefixtures("short_suite")
def test_undefined_predicates_on_paths_not_taken(tmp_path):
    (tmp_path / "mine.pl").write_text(
        "search(_, _) :- fail.\n"
        "unused(Rs) :- forall(member(R, Rs), assertz(R)), breeze(_), assertz(seen(1)), seen(_),\n"
        "    findall(X, lost(X), _), maplist(gone, Rs), sumlist(Rs, _),\n"
        "    setof(Z, Y^append(Y, Z), _).\n"
    )
    assert check(tmp_path / "mine.pl").warnings[-2:] == (
        "mine.pl:3: gone/1 is called here, but is not defined.",
        "mine.pl:3: lost/1 is called here, but is not defined.",
    )
    assert not any("breeze" in w or "seen" in w for w in check(tmp_path / "mine.pl").warnings)


@pytest.mark.parametrize(("name", "shown"), [("typo", "apend/3"), ("any-answer", "accepted")])
def test_the_goal_plays_the_world_in_swipl(tmp_path, name, shown):
    for file in (CASES / f"{name}.pl", PROLOG / "grid.pl"):
        shutil.copy(file, tmp_path)
    goal = only_fault(name).goal.removesuffix(".")
    plain = swipl(f"{goal}, writeln(accepted)", f"{name}.pl", cwd=tmp_path)
    assert shown in plain.stdout + plain.stderr


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("throw(mine)", ""),
        ("X is n + 1, X > 0", "no number"),
        ("succ(_)", "There is a succ/2, but this call has 1"),
        ("grid:query((0,1), _), grid:query((1,2), _), fail", "diagonal"),
        ("grid:query((0,1), _), grid:query((0,-1), _)", "Check the bounds"),
        ("grid:query((0,0+1), _)", "Evaluate sums"),
    ],
)
@pytest.mark.usefixtures("short_suite")
def test_a_hint_fits_its_evidence(tmp_path, body, hint):
    (tmp_path / "mine.pl").write_text(f"search(N, _) :- N > 2, {body}.")
    faults = [f for f in check(tmp_path / "mine.pl").faults if f.kind in ("error", "unsafe")]
    assert hint in faults[0].hint if hint else faults[0].hint == ""


def test_a_syntax_error_fails_but_the_rest_keeps_its_skills(tmp_path):
    (tmp_path / "mine.pl").write_text(f"{BODY}test :- foo(.\n")
    result = check(tmp_path / "mine.pl")
    assert [(f.kind, f.line) for f in result.faults] == [("load-error", BODY.count("\n") + 1)]
    assert {skill: score for skill, score in result.skills.items() if score < 1} == {"answer": 0.8}


@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("typo", "arrow"),
        ("never-shoots", "arrow"),
        ("three-items", "arrow"),
        ("any-answer", "answer"),
    ],
)
def test_one_bug_costs_one_skill(name, skill):
    assert [each for each, score in report(name).skills.items() if score < 1] == [skill]


def test_skills_cannot_be_earned_without_reasoning(tmp_path):
    (tmp_path / "mine.pl").write_text(
        "search(_, P) :- member(P, [(0,1), (1,0)]), grid:query(P, R), memberchk(glitter(_), R)."
    )
    for skills in (report("blind").skills, check(tmp_path / "mine.pl").skills):
        assert max(score for skill, score in skills.items() if skill != "answer") < 0.2


def test_a_teachers_own_world_joins_the_suite():
    own = World(9, wumpus=(8, 8), pits=[(8, 7)], gold=(0, 8), name="mine.grid")
    assert check(SOLUTION, worlds=[own]).worlds == report("literal-method").worlds + 1


@pytest.mark.usefixtures("short_suite")
def test_the_json_has_the_place(annita):
    [fault] = json.loads(annita("check", "--json", CASES / "typo.pl").stdout)["faults"]
    assert (fault["file"], fault["line"], fault["predicate"]) == ("typo.pl", 12, "zoek/5")
