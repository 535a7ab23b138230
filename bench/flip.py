"""Sign flips beside plain NumPy, OR-Tools CP-SAT and dwave-samplers, all on one thread."""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

import numpy as np
from numpy.typing import NDArray

from annita.flip import best, greedy, losOp, score, volgende
from bench.harness import Figure, best_times

Table = NDArray[np.int64]

PROOF_SECONDS = 10
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"), "1")


def figures() -> Iterator[Figure]:
    jobs = [
        (greedy_speed,),
        (greedy_hit_rate,),
        (proof_speed,),
        (thin_speed,),
        (reach,),
        *[(annealing, size, tuned) for size in (100, 500) for tuned in (False, True)],
        (overrun,),
    ]
    # BLAS reads its number of threads when NumPy loads, which takes a new process.
    spawn = multiprocessing.get_context("spawn")
    with mock.patch.dict(os.environ, ONE_THREAD), ProcessPoolExecutor(1, spawn) as worker:
        for job in jobs:
            yield worker.submit(*job).result()


def random_pair(height: int, width: int, seed: int = 0) -> tuple[Table, Table]:
    a, b = np.random.default_rng([height, width, seed]).choice([1, -1], (2, height, width))
    return a, b


def greedy_speed() -> Figure:
    a, b = random_pair(1000, 1000)

    def repeat_volgende() -> Table:
        table, last = a, score(a, b)
        while (step := volgende(table, b))[1] < last:
            table, last = step
        return table

    assert (repeat_volgende() == losOp(a, b)).all()
    loop, ours = best_times(repeat_volgende, lambda: losOp(a, b), repeats=2)
    name = "losOp on 1000x1000, speed-up over a loop of volgende"
    return Figure(name, loop / ours, at_least=20, detail=f"{ours:.3f} s against {loop:.2f} s")


def greedy_hit_rate() -> Figure:
    pairs = [random_pair(20, 20, seed) for seed in range(300)]
    hits = sum(greedy(a, b).score == best(a, b, time_limit=None).score for a, b in pairs)
    name = "random 20x20 tables on which losOp reaches the best score"
    return Figure(name, 100 * hits / len(pairs), "%", detail=f"{hits} of {len(pairs)}")


def plain_enumeration(a: Table, b: Table) -> int:
    """The lowest score, from blocks of sign vectors times the matrix; the first row stays."""
    matrix = (a * b).astype(np.float32)
    height, bits = len(matrix), min(len(matrix) - 1, 12)
    numbers = np.arange(2**bits)[:, None]
    signs = (1 - 2 * (numbers >> np.arange(height) & 1)).astype(np.float32)
    value = 0
    for block in range(2 ** (height - 1 - bits)):
        signs[:, bits:] = 1 - 2 * (block >> np.arange(height - bits) & 1)
        value = max(value, int(np.abs(signs @ matrix).sum(axis=1).max()))
    return (matrix.size - value) // 2


def proof_seconds(a: Table, b: Table) -> float:
    start = time.perf_counter()
    assert best(a, b, time_limit=None).optimal
    return time.perf_counter() - start


def proof_speed() -> Figure:
    small = random_pair(24, 24)
    assert plain_enumeration(*small) == best(*small).score
    plain, proofs = [], []
    for seed in range(15):
        plain += best_times(lambda: plain_enumeration(*small), repeats=1)
        proofs.append(proof_seconds(*random_pair(40, 40, seed)))
    ours, baseline = statistics.median(proofs), statistics.median(plain)
    return Figure(
        "median proof of a random 40x40 over plain NumPy enumeration of 24x24",
        ours / baseline,
        at_most=1,
        detail=f"{ours:.2f} s ({min(proofs):.2f} to {max(proofs):.2f}) against {baseline:.2f} s",
    )


def thin_speed() -> Figure:
    a, b = random_pair(20, 10_000)
    start = time.perf_counter()
    expected = plain_enumeration(a, b)
    plain = time.perf_counter() - start
    assert best(a, b).score == expected
    ours = proof_seconds(a, b)
    name = "proof of a random 20x10,000, speed-up over plain NumPy enumeration"
    return Figure(name, plain / ours, detail=f"{ours:.3f} s against {plain:.1f} s")


def cp_sat_proves(a: Table, b: Table) -> bool:
    """Each column differs in d or height - d cells, where d is linear in the row flips."""
    from ortools.sat.python import cp_model

    height = len(a)
    model = cp_model.CpModel()
    flips = [model.new_bool_var(f"row {row}") for row in range(height)]
    model.add(flips[0] == 0)
    costs = []
    for column in (a * b).T:
        differing = sum(f if cell > 0 else 1 - f for f, cell in zip(flips, column, strict=True))
        costs.append(model.new_int_var(0, height // 2, ""))
        model.add_min_equality(costs[-1], [differing, height - differing])
    model.minimize(sum(costs))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = PROOF_SECONDS
    solver.parameters.num_workers = 1
    proved = solver.solve(model) == cp_model.OPTIMAL
    assert not proved or solver.objective_value == best(a, b).score
    return bool(proved)


def largest_proved(proves: Callable[[Table, Table], bool], first: int) -> int:
    """The last even size, going up from `first`, whose random table is proved; else 0."""
    size = first
    while proves(*random_pair(size, size)):
        size += 2
    return size - 2 if size > first else 0


def reach() -> Figure:
    ours = largest_proved(lambda a, b: best(a, b, time_limit=PROOF_SECONDS).optimal, 36)
    peer = largest_proved(cp_sat_proves, 10)
    name = f"largest random square proved in {PROOF_SECONDS} s"
    return Figure(name, ours, "rows", detail=f"OR-Tools CP-SAT: {peer} rows")


def dwave_annealing(a: Table, b: Table, tuned: bool) -> tuple[int, float]:
    """The peer's score, and its time apart from building the model."""
    import dimod
    from dwave.samplers import SimulatedAnnealingSampler

    size = len(a)
    rows, columns = np.indices(a.shape).reshape(2, -1)
    couplings = (rows, size + columns, -(a * b).ravel().astype(float))
    model = dimod.BQM.from_numpy_vectors(np.zeros(2 * size), couplings, 0, "SPIN")
    options: dict[str, object] = {"num_reads": 3 if size > 100 else 20}
    if tuned:
        betas = (1 / (0.85 * size**0.5), 1 / (0.15 * size**0.5))
        options |= {"beta_range": betas, "num_sweeps": 4000 if size > 100 else 1000}
    start = time.perf_counter()
    samples = SimulatedAnnealingSampler().sample(model, seed=1, **options)
    return round(a.size + samples.first.energy) // 2, time.perf_counter() - start


def annealing(size: int, tuned: bool) -> Figure:
    ours, peers, times = [], [], []
    for seed in range(5):
        a, b = random_pair(size, size, seed)
        peer, seconds = dwave_annealing(a, b, tuned)
        ours.append(best(a, b, time_limit=seconds).score)
        peers.append(peer)
        times.append(seconds)
    settings = "temperatures tuned to the table" if tuned else "default temperatures"
    return Figure(
        f"mean score at {size}x{size} minus dwave-samplers' in the same time ({settings})",
        statistics.mean(ours) - statistics.mean(peers),
        "cells",
        at_most=0,
        detail=f"{ours} against {peers}, in {statistics.mean(times):.2f} s each",
    )


def overrun() -> Figure:
    limit, taken = 1, {}
    for shape in [(56, 56), (32, 10_000), (2000, 2000), (100_000, 50)]:
        a, b = random_pair(*shape)
        start = time.perf_counter()
        best(a, b, time_limit=limit)
        taken[shape] = time.perf_counter() - start
    detail = ", ".join(f"{height}x{width}: {s:.3f} s" for (height, width), s in taken.items())
    name = f"longest search over its time limit of {limit} s"
    return Figure(name, max(taken.values()) / limit, at_most=1.2, detail=detail)
