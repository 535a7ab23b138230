import ctypes
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import oracle
from annita import InputError
from annita._core.intervals import mean_interval, rate_interval
from annita.wumpus import Agent, World, evaluate, evaluate_exactly, search
from fixtures import AGENTS, SOLUTION

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def test_plays_the_worlds_of_its_seeds():
    worlds = [World.random(5, seed=seed, pit_probability=0.1) for seed in range(7, 57)]
    runs = [search(world, "bold", pit_probability=0.1) for world in worlds]
    result = evaluate("bold", 50, size=5, seed=7, pit_probability=0.1)
    assert result.outcomes == tuple(run.outcome for run in runs)
    assert result.win_rate == sum(run.gold is not None for run in runs) / 50
    assert result.death_rate == sum(run.outcome == "died" for run in runs) / 50 > 0
    assert result.queries == sum(s.action == "query" for run in runs for s in run.steps) / 50
    assert evaluate("bold", iter(worlds), pit_probability=0.1) == result


def test_results_do_not_depend_on_the_workers():
    assert evaluate("complete", 333, workers=5) == evaluate("complete", 333, workers=1)


@pytest.mark.skipif(IS_WINE, reason="a ProcessPoolExecutor can hang there, whatever it runs")
def test_a_process_pool():
    alone = evaluate("complete", 333, workers=1)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert evaluate("complete", 333, executor=pool) == alone


@pytest.mark.skipif(
    IS_WINE, reason="Dask waits for ever for Wine's clock to tick as coarsely as that of Windows"
)
def test_a_dask_cluster():
    from dask.distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        result = evaluate("exercise", 200, executor=client.get_executor())
    assert result == evaluate("exercise", 200)


def test_progress_counts_up_to_the_end():
    heard = []
    evaluate(worlds=640, progress=lambda done, total: heard.append((done, total)))
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == ((0, 16), (16, 16))


def test_an_agent_ranks_beside_ours():
    ours, theirs = evaluate("exercise", 15), evaluate(Agent(SOLUTION), 15)
    assert (theirs.outcomes, theirs.queries) == (ours.outcomes, ours.queries)


def test_an_agents_errors_are_counted():
    result = evaluate(Agent(AGENTS / "faulty" / "error.pl"), 8)
    assert result.errors == result.outcomes.count("stuck") > 0


def test_an_agent_that_hangs_is_refused():
    with pytest.raises(InputError, match=r"timeout\.pl: It gave no answer within 0\.3 s"):
        evaluate(Agent(AGENTS / "faulty" / "timeout.pl", time_limit=0.3), 1000)


@pytest.mark.parametrize(("strategy", "p"), [("exercise", 0.2), ("complete", 0.4), ("bold", 0.3)])
def test_exact_rates_match_playing_every_world(strategy, p):
    every = list(oracle.all_worlds(3, p))
    worlds = [World(**vars(world)) for world, _ in every]
    outcomes = evaluate(strategy, worlds, pit_probability=p).outcomes
    total = sum(weight for _, weight in every)

    def rate(outcome):
        return sum(w for (_, w), o in zip(every, outcomes, strict=True) if o == outcome) / total

    exact = evaluate_exactly(strategy, size=3, pit_probability=p)
    assert (exact.win_rate, exact.death_rate) == pytest.approx((rate("found"), rate("died")))
    assert exact.worlds == len(every)
    if strategy != "bold":
        moves = (w * sum(a == "query" for a, _ in oracle.play(x, strategy)[0]) for x, w in every)
        assert exact.queries == pytest.approx(sum(moves) / total)


def test_bold_is_near_the_best_possible():
    assert 0.7235 <= evaluate_exactly("bold").win_rate <= 0.724479


def test_intervals():
    assert rate_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert rate_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert rate_interval(20, 20)[1] == 1
    assert mean_interval([1, 3]) == pytest.approx((2 - 1.96, 2 + 1.96), abs=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"worlds": 0}, "the number of worlds is 0"),
        ({"worlds": []}, "the number of worlds is 0"),
        ({"worlds": 10**9}, "must be from 1 to 10,000,000"),
        ({"size": 0}, "the size is 0"),
        ({"workers": 0}, "the number of workers is 0"),
        ({"needs": "magic"}, "unknown need"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(InputError, match=message):
        evaluate(**options)
