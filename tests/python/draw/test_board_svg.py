import dataclasses
import re
from xml.etree import ElementTree

import pytest

from annita.draw import board_svg
from annita.errors import InputError
from annita.wumpus import World, replay, search

HREF = "{http://www.w3.org/1999/xlink}href"


def board(svg, view):
    return ElementTree.fromstring(svg).find(f"{{*}}g[@data-view='{view}']/{{*}}g")


def cell_at(x, y):
    return round(float(y) / 100), round(float(x) / 100)


def places(svg, view, shape):
    uses = (use for use in board(svg, view) if use.get(HREF) == f"#annita-{shape}")
    return {cell_at(*re.findall(r"-?[\d.]+", use.get("transform"))[:2]) for use in uses}


def labels(svg, view):
    texts = board(svg, view).findall("{*}text")
    return {cell_at(text.get("x"), text.get("y")): text.text for text in texts}


def words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("seed", range(6))
def test_the_true_world_is_whole_at_every_point(seed):
    world = World.random(5, seed=seed, pit_probability=0.3)
    run = search(world, "bold", pit_probability=0.3)
    for svg in (board_svg(world), board_svg(run, after=0), board_svg(run)):
        assert places(svg, "world", "pit") == world.pits
        assert places(svg, "world", "wumpus") | places(svg, "world", "dead-wumpus") == {
            world.wumpus
        }
        assert places(svg, "world", "gold") == {world.gold}


def test_the_knowledge_hides_what_is_not_proved(run):
    svg = board_svg(run, after=3)
    assert places(svg, "knowledge", "stench") == {(0, 2)}
    assert places(svg, "knowledge", "maybe-wumpus") == {(0, 3), (1, 2)}
    assert places(svg, "knowledge", "safe") == {(1, 0), (1, 1)}
    assert not any(places(svg, "knowledge", thing) for thing in ("pit", "wumpus", "gold"))


def test_the_next_move_is_marked_with_its_evidence_and_reason(run):
    svg = board_svg(run, after=10)
    assert places(svg, "knowledge", "aim") == {(0, 3)}
    assert places(svg, "knowledge", "cited") == {(0, 2)}
    assert f"After 10 of 12 steps. Next: shoot at (0,3) {run.steps[10].reason}" in words(svg)


def test_the_heat_maps_give_each_hazard_its_own_odds(run):
    svg = board_svg(run, after=3, views=["pit", "wumpus"])
    # Nine cells may still hold a pit, and at least one does: 0.2 / (1 - 0.8**9).
    assert [labels(svg, "pit")[cell] for cell in [(0, 3), (3, 3)]] == ["0%", "23%"]
    assert [labels(svg, "wumpus")[cell] for cell in [(0, 3), (3, 3)]] == ["50%", "0%"]


def test_a_death_is_marked(example):
    svg = board_svg(replay(example, [("query", (2, 2))]))
    assert places(svg, "knowledge", "skull") == {(2, 2)}
    assert "Died at (2,2) after 1 step." in words(svg)


def test_an_agents_error_stays_text(run):
    broken = dataclasses.replace(run, error="</text><script>\x00\x1b\udcff & more")
    assert r"</text><script>\x00\x1b\udcff & more" in words(board_svg(broken))


@pytest.mark.parametrize("views", [[], "world", ["heat"]])
def test_bad_views_are_refused(run, views):
    with pytest.raises(InputError, match="knowledge, world, pit, wumpus"):
        board_svg(run, views=views)


def test_a_world_has_no_odds(example):
    with pytest.raises(InputError, match="needs a run"):
        board_svg(example, views=["pit"])


def test_a_notebook_gets_the_picture_unless_it_is_huge(example, run):
    assert (example._repr_svg_(), run._repr_svg_()) == (board_svg(example), board_svg(run))
    assert World(101, wumpus=(5, 5), pits=[(7, 7)])._repr_svg_() is None
