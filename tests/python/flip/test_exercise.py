import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

from annita import losOp, score, testing, volgende
from annita.flip import best, greedy
from flip.oracles import flipped, literal_step, pairs, random_table

ONES = [[1, 1, 1]] * 3
A0 = [[1, 1, 1], [-1, -1, -1], [1, -1, 1]]
ALL_FUNCTIONS = [score, volgende, losOp, greedy, best]


@pytest.mark.parametrize("example", testing.flip_examples(), ids=str)
@pytest.mark.parametrize("form", [np.array, list])
def test_the_examples(example, form):
    a, b = form(example.a), form(example.b)
    table, new_score = volgende(a, b)
    assert (score(a, b), (table.tolist(), new_score)) == (example.score, example.volgende)
    assert type(score(a, b)) is type(new_score) is int
    assert losOp(a, b).tolist() == example.losOp


@given(pairs(6, 6))
def test_volgende_follows_the_statement(pair):
    table, new_score = volgende(*pair)
    expected_table, expected_score = literal_step(*pair)
    assert_array_equal(table, expected_table)
    assert new_score == expected_score


def assert_equal_to_repeating_volgende(a, b):
    table, last = a, score(a, b)
    while (step := volgende(table, b))[1] < last:
        table, last = step
    solution = greedy(a, b)
    assert_array_equal(losOp(a, b), table)
    assert_array_equal(flipped(a, solution.rows, solution.columns), table)
    assert solution.score == last


@given(pairs(8, 8))
def test_losop_equals_repeating_volgende(pair):
    assert_equal_to_repeating_volgende(*pair)


@pytest.mark.parametrize("shape", [(2, 9), (3, 14), (4, 24), (6, 40), (24, 24)])
def test_runs_of_tied_lines_keep_the_order_of_volgende(shape):
    for seed in range(40):
        a = random_table(*shape, seed)
        for table in (a, a.T):
            assert_equal_to_repeating_volgende(table, np.ones_like(table))


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8", "f2", "f4", "f8", "c16", object])
def test_the_dtype_is_kept_and_long_lines_do_not_overflow(dtype):
    a = -np.ones((2, 2500), dtype)
    b = np.ones(a.shape, np.uint8)
    table, new_score = volgende(a, b)
    assert (score(a, b), new_score) == (5000, 2500)
    assert table.dtype == losOp(a, b).dtype == best(a, b).table.dtype == a.dtype
    assert (losOp(a, b) == 1).all()


def test_an_unsigned_table_turns_signed_only_to_hold_a_minus():
    a = np.ones((1, 2), np.uint16)
    assert losOp(a, a).dtype == np.uint16
    assert_array_equal(losOp(a, [[-1, 1]]), np.array([[-1, 1]], np.int16), strict=True)


def test_exact_number_types_are_cells():
    assert score([[Fraction(1), Decimal(-1)]], [[1, 1]]) == 1


@pytest.mark.parametrize("b", [ONES, A0])
def test_arguments_are_neither_changed_nor_shared(b):
    a, b = np.array(A0, np.int8), np.array(b, np.int8)
    a.flags.writeable = b.flags.writeable = False
    for table in (volgende(a, b)[0], losOp(a, b), best(a, b).table):
        assert table.flags.writeable
        assert not np.shares_memory(table, a)
        assert not np.shares_memory(table, b)


def test_a_solution_does_not_follow_later_changes_to_its_argument():
    a = np.array(A0, np.int8)
    solution = greedy(a, ONES)
    a *= -1
    assert solution.table.tolist() == [[1, 1, 1], [1, 1, 1], [1, -1, 1]]


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ([[1, 1]], [[1], [1]], "a is 1 x 2 and b is 2 x 1"),
        ([[1, 1], [1, 1]], [[1, 1]], "a is 2 x 2 and b is 1 x 2"),
        ([], [], "a is empty"),
        ([[1]], [[]], "b is empty"),
        ([1, -1], [1, 1], "a must have rows and columns"),
        ("a.txt", [[1]], "but is 'a.txt'"),
        (None, [[1]], "but is None"),
        ([[[1]]], [[1]], "shape (1, 1, 1)"),
        ([[1, 1], [1]], [[1]], "a[1] has length 1, but a[0] has length 2"),
        ([[1, 1], 1], [[1]], "a[1] is 1, not a row"),
        ([[1, [1]]], [[1, 1]], "a[0, 1] is [1]"),
        ([[1, 1], [1, 0]], [[1]], "a[1, 1] is 0"),
        ([[1, 1]], [[1, 257]], "b[0, 1] is 257"),
        ([[1, 1.5]], [[1, 1]], "a[0, 1] is 1.5"),
        ([[1, float("nan")]], [[1, 1]], "a[0, 1] is nan"),
        ([[1, 1j]], [[1, 1]], "a[0, 1] is 1j"),
        ([[1, "1"]], [[1, 1]], "a[0, 1] is '1'"),
        ([[1, None]], [[1, 1]], "a[0, 1] is None"),
        ([[True, False]], [[1, 1]], "a[0, 1] is False"),
        (np.array([[1, 255]], np.uint8), [[1, 1]], "a[0, 1] is 255"),
        (np.ma.array([[1, 1]], mask=[[0, 1]]), [[1, 1]], "a[0, 1] is masked"),
        (np.ones((1, 1), "m8[s]"), [[1]], "has dtype timedelta64"),
    ],
)
def test_a_bad_table_raises_a_value_error_that_names_the_place(a, b, message):
    for function in ALL_FUNCTIONS:
        with pytest.raises(ValueError, match=re.escape(message)):
            function(a, b)
