"""The Gymnasium environment, its vector form and its wrappers."""

import warnings
from collections import Counter
from statistics import fmean

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env

from annita import InputError
from annita.gym import MAP_PLANES, MapObservation, OddsObservation, PolicyAgent
from annita.gym.example import learn
from annita.walk import ACTIONS, Cave, Game, Rules, replay, walk
from fixtures import GRIDS, python

ID = "annita/Wumpus-v0"
BOOK = Cave(4, wumpus=(1, 3), gold=(2, 3), pits=[(3, 1), (3, 3), (4, 4)])
OWN_RULES = Rules("holder", kill_reward=500, max_actions=25, min_score=-30, pit_probability=0.05)


def take(env, letters):
    return [env.step("FLRGSC".index(letter)) for letter in letters]


@pytest.mark.parametrize("options", [{}, {"rules": "uci"}, {"size": (2, 5)}, {"cave": BOOK}])
def test_gymnasiums_checker_has_no_complaint(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, **options))


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
@pytest.mark.parametrize("wrapper", [MapObservation, OddsObservation])
def test_the_wrappers_pass_it_too(wrapper):
    check_env(wrapper(gymnasium.make(ID, rules="uci")))


def test_endings():
    env = gymnasium.make(ID, cave=GRIDS / "walk" / "textbook.grid", rules=Rules(max_actions=12))
    for letters, flags, info in (
        ("FLFFGLLFFRFC", (True, False), {"outcome": "gold", "score": 988}),
        ("FF", (True, False), {"outcome": "died", "score": -1002}),
        ("L" * 12, (False, True), {"outcome": "limit", "score": -12}),
    ):
        env.reset()
        steps = take(env, letters)
        assert steps[-1][2:] == (*flags, info)
        assert sum(step[1] for step in steps) == info["score"]
        assert env.unwrapped.run().actions == letters
        with pytest.raises(ResetNeeded):
            env.step(0)


def test_bad_calls():
    env, envs = gymnasium.make(ID), gymnasium.make_vec(ID, 2)
    env.reset()
    envs.reset()
    for action in (6, -1, 0.5, "forward"):
        with pytest.raises(InvalidAction):
            env.step(action)
        with pytest.raises(InvalidAction):
            envs.step([0, action])
    with pytest.raises(InputError, match="larger than this environment's 4x4"):
        env.reset(options={"cave": Cave(5, wumpus=(2, 2), gold=(2, 2))})


@pytest.mark.parametrize(
    "options", [{"size": 2}, {"rules": "uci"}, {"rules": OWN_RULES, "size": (3, 2)}, {"cave": BOOK}]
)
def test_the_vector_environment_is_the_same_game(options):
    envs, rng, outcomes = gymnasium.make_vec(ID, 40, **options), np.random.default_rng(0), set()
    envs.reset(seed=1)
    games = [Game(envs.cave(index), envs.rules) for index in range(40)]
    for _ in range(300):
        actions = rng.choice(6, 40, p=[0.35, 0.2, 0.1, 0.15, 0.1, 0.1])
        results = zip(*envs.step(actions)[:4], strict=True)
        for index, (observation, *others) in enumerate(results):
            if games[index].outcome == "unfinished":
                points = games[index].act(ACTIONS[actions[index]])
            else:
                games[index], points = Game(envs.cave(index), envs.rules), 0
            game = games[index]
            assert tuple(observation) == game.percept
            is_over = game.outcome in ("gold", "left", "died")
            assert others == [points, is_over, game.outcome == "limit"]
            outcomes.add(game.outcome)
    assert outcomes >= {"left", "died"} | ({"gold"} if "size" in options else set())
    assert ("limit" in outcomes) == (options.get("rules") == OWN_RULES)


def test_a_seed_repeats_the_vector_environments_caves():
    envs = gymnasium.make_vec(ID, 8)

    def caves():
        envs.reset(seed=3)
        for action in (5, 0, 0, 5, 0):
            envs.step(np.full(8, action))
        return list(map(envs.cave, range(8)))

    assert caves() == caves()


def test_both_draw_ucis_caves():
    env, envs = gymnasium.make(ID, rules="uci"), gymnasium.make_vec(ID, 3000, rules="uci")
    env.reset(seed=0)
    envs.reset(seed=0)
    one_by_one = [env.reset() and env.game.cave for _ in range(3000)]
    for caves in (one_by_one, list(map(envs.cave, range(3000)))):
        sizes = Counter(cave.size for cave in caves)
        assert (len(sizes), sizes[4, 4] / 3000) == (16, pytest.approx(0.25, abs=0.03))
        places = sum(min(cave.size) ** 2 - 1 for cave in caves)
        assert sum(len(cave.pits) for cave in caves) / places == pytest.approx(0.2, abs=0.01)
        assert len({cave.gold for cave in caves if cave.size == (4, 4)}) == 15
        for cave in caves:
            Cave(cave.size, wumpus=cave.wumpus, gold=cave.gold, pits=cave.pits)
            assert all(max(pit) <= min(cave.size) for pit in cave.pits)


def test_the_map_and_the_odds():
    env = OddsObservation(gymnasium.make(ID, rules="uci"))
    env.reset(options={"cave": BOOK})
    *planes, pit, wumpus = take(env, "FLSFLF")[-1][0]
    cells = {
        name: {(x + 1, y + 1) for x, y in np.argwhere(plane)}
        for name, plane in zip(MAP_PLANES, planes, strict=True)
        if plane.any()
    }
    assert cells == {
        "visited": {(1, 1), (2, 1), (2, 2), (1, 2)},
        "stench": {(1, 2)},
        "breeze": {(2, 1)},
        "arrow_path": {(2, y) for y in range(2, 8)},
        "facing_left": {(1, 2)},
    }
    assert (pit[2, 0], wumpus[0, 2], pit[3, 3]) == (1, 1, pytest.approx(0.2))
    env.reset(options={"cave": Cave(4, wumpus=(2, 3), gold=(2, 3))})
    walls = take(env, "FFFF")[-1][0][MAP_PLANES.index("wall")]
    assert walls.sum(axis=1).tolist() == [0, 0, 0, 0, 7, 7, 7]


def test_the_odds_follow_the_rules_of_each_episode():
    env = OddsObservation(gymnasium.make(ID))
    for chance in 0.2, 0.5:
        planes, _ = env.reset(options={"cave": BOOK, "rules": Rules(pit_probability=chance)})
        assert planes[len(MAP_PLANES), 3, 3] == pytest.approx(chance)


def test_rendering():
    text, film = (gymnasium.make(ID, cave=BOOK, render_mode=m) for m in ("ansi", "rgb_array"))
    text.reset()
    take(text, "FL")
    assert "1   .   ^   P   .\n" in text.render()
    film.reset()
    first = film.render()
    take(film, "L")
    rows, columns = np.nonzero((film.render() != first).any(axis=2)[:384])
    assert (rows.min() >= 288, columns.max() < 96) == (True, True)


def test_training_needs_no_prolog():
    code = """
import sys; sys.modules["pyswip"] = None
import annita.gym, gymnasium
from annita.walk import Cave, replay
for mode in ("ansi", "rgb_array"):
    env = annita.gym.MapObservation(gymnasium.make("annita/Wumpus-v0", render_mode=mode))
    env.reset(); env.step(1); env.render()
envs = gymnasium.make_vec("annita/Wumpus-v0", 8)
envs.reset(); envs.step(envs.action_space.sample())
print(replay(Cave(2, wumpus=(2, 2), gold=(2, 1)), "FGLLFC").score)
"""
    result = python(code, PATH="")
    assert (result.stdout, result.stderr) == ("994\n", "")


def test_the_example_learns():
    scores = list(learn(3000))
    assert fmean(scores[:500]) < 0 < 50 < fmean(scores[-500:])


def test_a_policy_walks_on_the_observations_of_its_training():
    script, seen = "FLLFRFRFLFGLLFFRFC", []

    def policy(observation):
        seen.append(observation)
        return np.array("FLRGSC".index(script[len(seen) - 1]))

    env = gymnasium.wrappers.FlattenObservation(MapObservation(gymnasium.make(ID)))
    run = walk(BOOK, PolicyAgent(policy, env))
    assert (run.player.name, run.actions, run.score) == (
        "policy",
        script,
        replay(BOOK, script).score,
    )
    assert run.outcome == "gold"
    trained_on = [env.reset(options={"cave": BOOK})[0], *(step[0] for step in take(env, script))]
    assert np.array_equal(seen, trained_on[:-1])


def test_a_policy_plays_by_the_rules_of_the_walk_and_in_caves_that_fit():
    env = gymnasium.make(ID, rules=Rules(max_actions=2), max_episode_steps=1)
    agent = PolicyAgent(lambda _: 1, env)
    assert walk(BOOK, agent, rules=Rules(max_actions=5, tries=2)).scores == (-5, -5)
    with pytest.raises(InputError, match="larger"):
        walk(Cave(5, wumpus=(1, 3), gold=(2, 3)), agent)


@pytest.mark.parametrize("rules", ["textbook", "uci"])
def test_seeds_masks_and_a_step_limit_work_as_in_gymnasiums_own_vector(rules):
    both = [
        gymnasium.make_vec("annita/Wumpus-v0", 8, mode, rules=rules, max_episode_steps=7)
        for mode in ("vector_entry_point", "sync")
    ]
    rng = np.random.default_rng(0)
    np.testing.assert_equal(*(env.reset(seed=list(range(8)))[0] for env in both))
    for turn in range(1, 200):
        actions = rng.choice([0, 0, 0, 1, 1, 2, 3, 4, 5], 8)
        np.testing.assert_equal(*(env.step(actions)[:4] for env in both))
        if turn % 9 == 0:
            mask = (rng.random(8) < 0.4) | (np.arange(8) == turn % 8)
            seeds = [turn, None] * 4 if turn % 2 else None
            resets = (env.reset(seed=seeds, options={"reset_mask": mask})[0] for env in both)
            np.testing.assert_equal(*resets)


@pytest.mark.parametrize(
    "arguments",
    [{"seed": [1]}, {"options": {"reset_mask": [1, 0]}}, {"options": {"cave": "a.grid"}}],
)
def test_the_vector_refuses_a_bad_reset(arguments):
    with pytest.raises(InputError):
        gymnasium.make_vec("annita/Wumpus-v0", 2).reset(**arguments)
