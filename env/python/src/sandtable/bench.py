"""Compare a vector environment's speed with that of Go's own batch: ``python -m sandtable.bench GAME``."""

import argparse
import contextlib
import os
import time
from collections.abc import Callable

import numpy as np

from ._episodes import Episodes
from ._gymnasium import VectorEnv


def _go(game: str, envs: int, steps: int, workers: int | None) -> int:
    with contextlib.closing(Episodes(game, None, 0, {}, envs, workers).engine) as engine:
        return int(engine.call("batch", steps=steps)[0])


def _python(game: str, envs: int, steps: int, workers: int | None, opponent: str | None) -> int:
    rng, decisions = np.random.default_rng(0), 0
    with VectorEnv(game, envs, opponent, workers=workers) as env:
        observations, _ = env.reset(seed=0)
        for _ in range(steps):
            offered = observations["action_mask"].sum(axis=1)
            observations, *_, infos = env.step(rng.integers(np.maximum(offered, 1)))
            decisions += int(infos["decisions"].sum())
    return decisions


def _rates(run: Callable[[], int]) -> tuple[float, float]:
    """Return decisions a second, and a CPU-second of Python and the engine together."""
    started, spent = time.perf_counter(), sum(os.times()[:4])
    decisions = run()
    return decisions / (time.perf_counter() - started), decisions / (sum(os.times()[:4]) - spent)


def main() -> None:
    """Play at random, with observations, and print the rates. Both seats' decisions count."""
    parser = argparse.ArgumentParser(prog="python -m sandtable.bench", description=main.__doc__)
    parser.add_argument("game")
    parser.add_argument("--envs", type=int, default=256, help="environments in the batch")
    parser.add_argument("--steps", type=int, default=300, help="steps of the batch")
    parser.add_argument("--workers", type=int, help="the engine's threads; by default, one a core")
    args = parser.parse_args()
    job = args.game, args.envs, args.steps, args.workers
    runs = {
        "Go's batch, both seats": _rates(lambda: _go(*job)),
        "Python, both seats": _rates(lambda: _python(*job, None)),
        "Python, against random": _rates(lambda: _python(*job, "random")),
    }
    go_wall, go_cpu = next(iter(runs.values()))
    print(f"{'decisions':24}{'a second':>10}{'of Go':>7}{'a CPU-second':>14}{'of Go':>7}")
    for name, (wall, cpu) in runs.items():
        print(f"{name:24}{wall:10,.0f}{wall / go_wall:7.0%}{cpu:14,.0f}{cpu / go_cpu:7.0%}")


if __name__ == "__main__":
    main()
