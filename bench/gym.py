"""The speed of the Gymnasium environment, over two of Gymnasium's own."""

from collections.abc import Iterator
from functools import partial

import gymnasium
import numpy as np

import annita.gym  # noqa: F401
from bench.harness import Figure, best_times

STEPS = 100_000
WIDTH, WIDE_STEPS = 4096, 300


def figures() -> Iterator[Figure]:
    ours, lake = best_times(_single("annita/Wumpus-v0"), _single("FrozenLake-v1"))
    yield Figure(
        "random play in one environment, over FrozenLake's speed",
        lake / ours,
        at_least=2,
        detail=f"{STEPS / ours:,.0f} against {STEPS / lake:,.0f} steps a second",
    )
    ours, pole = best_times(_wide("annita/Wumpus-v0"), _wide("CartPole-v1"))
    steps = WIDTH * WIDE_STEPS
    yield Figure(
        f"random play {WIDTH:,} wide, over CartPole's vector environment's speed",
        pole / ours,
        at_least=0.5,
        detail=f"{steps / ours:,.0f} against {steps / pole:,.0f} steps a second",
    )


def _single(name: str) -> partial[None]:
    env = gymnasium.make(name)
    return partial(_play, env, np.random.default_rng(0).integers(env.action_space.n, size=STEPS))


def _play(env: gymnasium.Env, actions: np.ndarray) -> None:
    env.reset(seed=0)
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()


def _wide(name: str) -> partial[None]:
    envs = gymnasium.make_vec(name, WIDTH)
    actions = np.random.default_rng(0).integers(
        envs.single_action_space.n, size=(WIDE_STEPS, WIDTH)
    )
    return partial(_play_wide, envs, actions)


def _play_wide(envs: gymnasium.vector.VectorEnv, actions: np.ndarray) -> None:
    envs.reset(seed=0)
    for row in actions:
        envs.step(row)
