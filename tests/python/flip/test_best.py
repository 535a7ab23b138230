import itertools
import re
import time

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

from annita import losOp, score
from annita.flip import best
from flip.oracles import (
    flipped,
    lowest_score_of_all_flips,
    pairs,
    paley,
    planted,
    random_table,
    sylvester,
)


def checked_best(a, b=None, time_limit=None, **options):
    b = np.ones_like(a) if b is None else b
    solution = best(a, b, time_limit=time_limit, **options)
    assert_array_equal(solution.table, flipped(a, solution.rows, solution.columns))
    assert 0 <= solution.lower_bound <= solution.score == (solution.table != b).sum()
    assert solution.score <= score(losOp(a, b), b)
    assert 2 * (len(solution.rows) + len(solution.columns)) <= sum(a.shape)
    return solution


@pytest.fixture
def clock(monkeypatch):
    """Each look at the clock takes a millisecond, so a busy machine changes nothing."""
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) / 1000)
    return time.monotonic


@given(pairs(5, 6))
def test_best_equals_trying_all_flips(pair):
    solution = checked_best(*pair)
    assert solution.optimal
    assert solution.score == lowest_score_of_all_flips(*pair)


@pytest.mark.parametrize(
    ("matrix", "value"),
    [
        *[(sylvester(order), value) for order, value in [(4, 8), (8, 20), (16, 64)]],
        *[(paley(order), value) for order, value in [(12, 36), (20, 80), (24, 108)]],
    ],
)
def test_known_values_of_hadamard_matrices_are_proved(matrix, value):
    solution = checked_best(matrix)
    assert (solution.score, solution.optimal) == ((matrix.size - value) // 2, True)


def test_the_known_value_of_sylvester_32_is_found_but_not_claimed(clock):
    solution = checked_best(sylvester(32), time_limit=0.5)
    assert solution.lower_bound < solution.score == (1024 - 160) // 2
    assert not solution.optimal


@pytest.mark.parametrize(("size", "worst"), [(1, 0), (2, 1), (3, 2), (4, 4), (5, 7)])
def test_the_worst_table_of_a_size_has_the_score_in_oeis_a005311(size, worst):
    # Flips make the first row and column all +1, and the order of the rows does not matter.
    rows = [(1, *rest) for rest in itertools.product([1, -1], repeat=size - 1)]
    choices = itertools.combinations_with_replacement(rows, size - 1)
    ones = np.ones((size, size))
    assert max(best([rows[0], *rest], ones).score for rest in choices) == worst


def test_a_table_beyond_enumeration_is_proved_alike_however_it_is_presented():
    a = random_table(34, 35)
    first, second = checked_best(a), checked_best(flipped(a[::-1], [3], [5, 8]).T, seed=1)
    assert first.optimal
    assert second.optimal
    assert first.score == second.score < score(losOp(a, np.ones_like(a)), np.ones_like(a))


def test_long_thin_tables_are_solved_exactly():
    # Repeating every column multiplies the lowest score.
    block = random_table(20, 50)
    expected = 200 * checked_best(block).score
    for table in (np.tile(block, 200), np.tile(block, 200).T):
        solution = checked_best(table)
        assert (solution.score, solution.optimal) == (expected, True)


def test_a_large_table_that_nearly_matches_is_proved(clock):
    solution = checked_best(planted(150, 200, wrong=6000), time_limit=2)
    assert (solution.score, solution.optimal) == (6000, True)


def test_a_table_that_is_already_best_is_left_alone():
    solution = checked_best(np.array([[1, 1, 1], [1, 1, -1]]))
    assert (solution.rows, solution.columns, solution.score) == ((), (), 1)


@pytest.mark.parametrize("shape", [(60, 60), (100, 100), (40, 500)])
def test_the_search_ends_at_its_time_limit_with_a_gain_and_a_bound(shape, clock):
    a = random_table(*shape)
    start = clock()
    solution = checked_best(a, time_limit=0.4)
    assert 0.4 <= clock() - start < 0.41
    assert 0.9 * solution.score < solution.lower_bound < solution.score
    assert solution.score < checked_best(a, time_limit=0).score


def test_a_seed_fixes_the_choice_among_equal_solutions():
    choices = [checked_best(paley(24), seed=seed).rows for seed in (5, 5, 6)]
    assert choices[0] == choices[1] != choices[2]


def test_progress_only_improves_and_ends_with_the_answer():
    a, seen = random_table(30, 30), []
    solution = checked_best(a, progress=seen.append)
    assert seen[0].score > seen[-1].score == seen[-1].lower_bound == solution.score
    for earlier, later in itertools.pairwise(seen):
        assert earlier.score >= later.score >= later.lower_bound >= earlier.lower_bound
        assert (earlier.table != 1).sum() == earlier.score


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time_limit": -1}, "the time limit must be 0 or more seconds, not -1"),
        ({"time_limit": float("nan")}, "not nan"),
        ({"time_limit": "5"}, "not '5'"),
        ({"seed": -1}, "the seed must be a whole number from 0 up, not -1"),
        ({"seed": 1.5}, "not 1.5"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        best([[1]], [[1]], **options)
