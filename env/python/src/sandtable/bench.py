"""Compare a vector environment's speed with that of Go's own batch: ``python -m sandtable.bench GAME``."""

import argparse
import contextlib
import os
import time

import numpy as np
from numpy.typing import NDArray

from ._episodes import Episodes
from ._gymnasium import VectorEnv


def _go(game: str, envs: int, steps: int, workers: int | None) -> int:
    with contextlib.closing(Episodes(game, None, 0, {}, envs, workers).engine) as engine:
        return int(engine.call("batch", steps=steps)[0])


def _python(game: str, envs: int, steps: int, workers: int | None) -> int:
    rng, decisions = np.random.default_rng(0), 0
    with VectorEnv(game, envs, None, workers=workers) as env:
        observations, _ = env.reset(seed=0)
        for _ in range(steps):
            offered = observations["action_mask"].sum(axis=1)
            observations, *_, infos = env.step(rng.integers(np.maximum(offered, 1)))
            decisions += int(infos["decisions"].sum())
    return decisions


def _clocks() -> NDArray[np.float64]:
    """Return the time, and the CPU time of Python and of the engines that have ended."""
    return np.array([time.perf_counter(), sum(os.times()[:4])])


def _main() -> None:
    """Play at random, with observations, and print the rates. Both seats' decisions count."""
    parser = argparse.ArgumentParser(prog="python -m sandtable.bench", description=_main.__doc__)
    parser.add_argument("game")
    parser.add_argument("--envs", type=int, default=256, help="environments in the batch")
    parser.add_argument("--steps", type=int, default=200, help="steps of the batch in each run")
    parser.add_argument("--workers", type=int, help="the engine's threads; by default, one a core")
    args = parser.parse_args()
    decisions, seconds = np.zeros((2, 1)), np.zeros((2, 2))
    # In this order, a machine that slows down or speeds up favours neither.
    for side in 0, 1, 1, 0:
        started = _clocks()
        decisions[side] += (_go, _python)[side](args.game, args.envs, args.steps, args.workers)
        seconds[side] += _clocks() - started
    go, python = decisions / seconds
    print(f"{'decisions':12}{'Go':>12}{'Python':>12}{'share':>8}")
    for i, name in enumerate(("a second", "a CPU-second")):
        print(f"{name:12}{go[i]:12,.0f}{python[i]:12,.0f}{python[i] / go[i]:8.0%}")


if __name__ == "__main__":
    _main()
