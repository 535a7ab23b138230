"""Slow, plain versions of what the package computes, and tables to try them on."""

from itertools import product

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

SIGN = st.sampled_from([1, -1])


def tables(shape):
    return arrays(np.int8, shape, elements=SIGN, fill=st.nothing())


def pairs(max_rows, max_columns):
    shapes = st.tuples(st.integers(1, max_rows), st.integers(1, max_columns))
    return shapes.flatmap(lambda shape: st.tuples(tables(shape), tables(shape)))


def random_table(height, width, seed=0):
    return np.random.default_rng(seed).choice(np.array([1, -1], np.int8), (height, width))


def planted(height, width, wrong, seed=0):
    """A table that flips bring to all +1 but for `wrong` cells."""
    table = random_table(height, 1, seed) * random_table(1, width, seed + 1)
    table.flat[np.random.default_rng(seed).choice(table.size, wrong, replace=False)] *= -1
    return table


def flipped(table, rows, columns):
    table = np.array(table)
    table[list(rows)] *= -1
    table[:, list(columns)] *= -1
    return table


def literal_step(a, b):
    """The statement word for word: try each flip, and keep the first that scores lowest."""
    options = [a]
    options += [flipped(a, [row], []) for row in range(a.shape[0])]
    options += [flipped(a, [], [column]) for column in range(a.shape[1])]
    choice = min(options, key=lambda option: (option != b).sum())
    return choice, (choice != b).sum()


def lowest_score_of_all_flips(a, b):
    rows, columns = (np.array(list(product([1, -1], repeat=size))) for size in a.shape)
    outcomes = rows[:, None, :, None] * columns[None, :, None, :] * a
    return (outcomes != b).sum(axis=(2, 3)).min()


def highest_value(matrix):
    signs = 1.0 - 2 * (np.arange(2 ** (len(matrix) - 1))[:, None] >> np.arange(len(matrix)) & 1)
    return int(np.abs(signs @ matrix).sum(axis=1).max())


def sylvester(order):
    if order == 1:
        return np.ones((1, 1), np.int8)
    return np.kron(np.array([[1, 1], [1, -1]], np.int8), sylvester(order // 2))


def paley(order):
    prime = order - 1
    squares = {number * number % prime for number in range(prime)}
    matrix = np.ones((order, order), np.int8)
    matrix[1:, 0] = -1
    for row, column in product(range(prime), repeat=2):
        matrix[row + 1, column + 1] = 1 if (row - column) % prime in squares else -1
    return matrix
