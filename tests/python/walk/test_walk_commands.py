"""`walk`, `tournament`, and `generate` and `play` with rules."""

import csv
import json

import pexpect
import pytest

from annita.walk import Cave, Rules
from fixtures import GRIDS, in_terminal

FOLDER = GRIDS / "walk"
TEXTBOOK = FOLDER / "textbook.grid"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_walk_explains_each_decision(annita):
    result = annita("walk", TEXTBOOK, "--why")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.count("why: ") == 7
    assert "textbook.grid: climbed out with the gold, and scores 978." in result.stdout


def test_json_and_a_bad_file_among_others(annita):
    bad = FOLDER / "malformed" / "no-gold.grid"
    options = ["--actions", "FL", "--why", "--odds", "--cell", "3,1", "--json"]
    result = annita("walk", bad, TEXTBOOK, *options)
    invalid, run = records(result)
    assert (result.exit_code, invalid["outcome"], invalid["world"]) == (2, "invalid", str(bad))
    assert set(invalid) == set(run) - {"odds", "cells"}
    assert (run["outcome"], run["score"]) == ("unfinished", -2)
    assert [step["action"] for step in run["steps"]] == ["forward", "left"]
    assert run["odds"]["pit"][2][0] == pytest.approx(5 / 9)
    assert (3, 1) in Cave(**run["cells"][0]["counter_world"]).pits


def test_a_teachers_numbers(annita):
    numbers = ["--rules", "holder", "--shot-cost", 1, "--kill-reward", 500, "--death-cost", 1500]
    [run] = records(annita("walk", TEXTBOOK, *numbers, "--actions", "LSRFF", "--json"))
    assert (run["outcome"], run["score"]) == ("died", -5 + 500 - 1500)


def test_an_unmarked_map_is_remarked_on_once(annita, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("G . .\n. . W\n")
    assert annita("walk", tmp_path, "-q").stderr.count("starts bottom left") == 1
    result = annita("walk", tmp_path / "a", "--start", "top-left")
    assert "a:1: the start must be empty, but has the gold" in result.stderr


def test_pictures_and_pages_overwrite_nothing(annita, tmp_path):
    options = ["-q", "--svg", tmp_path / "a.svg", "--html", tmp_path / "a.html"]
    assert annita("walk", TEXTBOOK, *options).exit_code == 0
    assert "Score 978; at (1,1) facing left" in (tmp_path / "a.svg").read_text("utf-8")
    assert "already exists" in annita("walk", TEXTBOOK, "--after", 1, *options).stderr


def test_generated_caves_are_those_of_a_tournament(annita, tmp_path):
    assert (
        annita("generate", "--rules", "uci", "-n", 12, "--seed", 3, "-o", tmp_path).exit_code == 0
    )
    text = (tmp_path / "cave-uci-3.grid").read_text()
    assert annita(*text.splitlines()[0].split()[2:]).stdout == text
    given, drawn = (
        [{**r, "seconds": 0} for r in records(annita("tournament", "--rules=uci", "--json", *how))]
        for how in (["--worlds", tmp_path], ["-n", 12, "--seed", 3])
    )
    assert given == drawn
    assert [(r["worlds"], r["errors"]) for r in given] == [(12, 0), (12, 0)]


def test_tournament_csv(annita, tmp_path):
    result = annita("tournament", "--exact", "--size", "3x2", "--csv", tmp_path / "t.csv")
    first, last = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert f"{float(first['mean']):.3f}" in result.stdout
    assert float(first["lead_low"]) == pytest.approx(float(first["mean"]) - float(last["mean"]))
    assert (last["worlds"], last["lead"], last["lead_high"]) == ("800", "", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["walk", TEXTBOOK, "--actions", "FQ"], "'Q' in 'FQ' is no action"),
        (["walk", TEXTBOOK, "--actions", "F", "--strategy", "bold"], "does not go with"),
        (["walk", TEXTBOOK, "--cell", "0,0"], "(0,0) is off the 4x4 board"),
        (["walk", TEXTBOOK, "--cell", "a"], "is not X,Y"),
        (["walk", TEXTBOOK, "--after", 99], "no point after 99 steps"),
        (["walk", TEXTBOOK, "--shot-cost", -10], "shot_cost is -10"),
        (["tournament", "--exact", "-n", 5], "--count does not go with --exact"),
        (["tournament", "--worlds", "nowhere"], "nowhere: cannot be read"),
        (["tournament", "--size", "4by4"], "is not a size"),
        (["generate", "--size", "4x5"], "worlds are square"),
        (["generate", "--rules", "uci", "--size", 501], "at most 500x500"),
        (["play", "--shot-cost", 1], "--shot-cost needs --rules"),
        (["play", "--rules", "uci", "--needs", "luck"], "--needs does not go with --rules"),
    ],
)
def test_refusals(annita, arguments, cause):
    result = annita(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_play_from_a_pipe(annita):
    typed = "h\nforward\nw\nfly\nl f f g\nllffrfc\n"
    result = annita("play", TEXTBOOK, "--rules", "textbook", input=typed)
    assert result.exit_code == 0
    for said in (
        "Hint: forward. (2,1) is safe",
        "A guess. (3,1) is not proved safe",
        "'fly' does nothing",
        "Score -5; at (2,3) facing up; holds the arrow and the gold.",
        "The robot climbed out with the gold, and scores 988.",
        "Guesses: 1 of your 12 actions.",
    ):
        assert said in result.stdout


def test_play_keeps_an_unknown_size_hidden(annita):
    before_the_end = annita("play", TEXTBOOK, "--rules", "uci", input="q").stdout.split("still")[0]
    assert "cave of unknown size" in before_the_end
    assert "    1   2\n2   #   #\n1   >   #\n" in before_the_end


def test_play_with_single_keys():
    arguments = ["-m", "annita", "play", str(FOLDER / "idle-actions.grid"), "--rules", "textbook"]
    child = in_terminal(arguments, encoding="utf-8", timeout=60)
    # Up, End (whose code has an F in it), G, Left, Left, f, c.
    for score, key in zip(
        [0, -1, None, -2, -3, -4, -5],
        ["\x1b[A", "\x1b[F", "G", "\x1b[D", "\x1b[D", "f", "c"],
        strict=True,
    ):
        if score is not None:
            child.expect(f"Score {score};")
        child.waitnoecho()
        child.send(key)
    child.expect("and scores 994")
    child.expect(pexpect.EOF)


@pytest.mark.parametrize(
    "rules", [Rules(max_actions=None, min_score=-50), Rules("uci", max_actions=50, min_score=None)]
)
def test_the_command_takes_the_options_of_rules_with_a_limit_off(annita, rules):
    assert annita("walk", TEXTBOOK, *rules.options()).exit_code == 0
