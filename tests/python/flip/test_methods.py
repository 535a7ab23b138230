"""Each method alone, from a poor start, so that no other can cover for it."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita.flip import _branch
from annita.flip._anneal import Annealer
from annita.flip._enumerate import enumerate_by_transform, enumerate_directly
from annita.flip._record import Record
from annita.flip._spectral import spectral_ceiling
from flip.oracles import highest_value, planted, random_table, sylvester, tables

EXACT = [enumerate_directly, enumerate_by_transform, _branch.branch_and_bound]
MATRICES = st.tuples(st.integers(1, 8), st.integers(1, 11)).flatmap(tables)


def after(method, matrix, *arguments, signs=None):
    record = Record(matrix, np.ones(len(matrix), np.int8) if signs is None else signs)
    for _ in method(record, *arguments):
        pass
    assert record.value == np.abs(record.signs.astype(int) @ matrix).sum()
    return record


def assert_exact(matrix):
    expected = highest_value(matrix)
    for method in EXACT:
        record = after(method, matrix)
        assert (record.value, record.ceiling) == (expected, expected), method.__name__


@given(MATRICES)
def test_exact_methods_equal_brute_force(matrix):
    assert_exact(matrix)


@pytest.mark.parametrize("shape", [(16, 16), (17, 18), (18, 33), (16, 130), (12, 1000)])
def test_exact_methods_equal_brute_force_past_one_block(shape):
    assert_exact(random_table(*shape, seed=1))


def test_pruning_loses_no_optimum_when_blocks_are_split(monkeypatch):
    monkeypatch.setattr(_branch, "_BLOCK_WORDS", 48)
    for seed in range(40):
        matrix = random_table(10 + seed % 2, 12 + seed // 2 % 2, seed)
        assert after(_branch.branch_and_bound, matrix).value == highest_value(matrix)


@pytest.mark.parametrize("method", EXACT)
def test_the_largest_sums_do_not_overflow(method):
    assert after(method, planted(18, 256, wrong=1)).value == 18 * 256 - 2


def test_branch_and_bound_holds_its_largest_table():
    matrix = planted(_branch.MAX_ROWS, 4 * _branch.MAX_ROWS, wrong=1)
    near = matrix[:, 0].copy()
    near[-1] *= -1
    assert after(_branch.branch_and_bound, matrix, signs=near).value == matrix.size - 2


@given(MATRICES)
def test_the_spectral_ceiling_is_sound(matrix):
    optimum = after(enumerate_directly, matrix)
    for signs in (None, optimum.signs):
        assert after(spectral_ceiling, matrix, math.inf, signs=signs).ceiling >= optimum.value


@pytest.mark.parametrize("order", [4, 16, 64])
def test_rounding_does_not_take_a_tight_ceiling_too_low(order):
    assert after(spectral_ceiling, sylvester(order), math.inf).ceiling == order**1.5


def test_bands_give_a_weaker_ceiling_that_is_still_sound():
    matrix = sylvester(256)
    assert 256**1.5 < after(spectral_ceiling, matrix, 0).ceiling < matrix.size / 4


@pytest.mark.parametrize("shape", [(20, 20), (8, 300), (14, 5000)])
def test_annealing_finds_the_optimum_of_a_small_table(shape):
    def anneal(record):
        return Annealer(record, seed=0).warm_up(math.inf)

    matrix = random_table(*shape)
    assert after(anneal, matrix).value == after(enumerate_by_transform, matrix).value
