"""Compare Python's speed with that of the same work in Go alone: ``python -m sandtable.bench GAME``."""

import argparse
import contextlib
import os
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ._episodes import Episodes
from ._gymnasium import VectorEnv
from ._layout import Observation
from ._position import States
from ._selfplay import SelfPlay

Work = Callable[[argparse.Namespace], int]
"""A run, which returns how much it did."""

SELF_PLAY_ENVS, SELF_PLAY_SIMS = 64, 16


def _go_environments(args: argparse.Namespace) -> int:
    with contextlib.closing(Episodes(args.game, None, 0, {}, args.envs, args.workers).engine) as engine:
        return int(engine.call("batch", steps=args.steps)[0])


def _python_environments(args: argparse.Namespace) -> int:
    rng, decisions = np.random.default_rng(0), 0
    with VectorEnv(args.game, args.envs, None, workers=args.workers) as env:
        observations, _ = env.reset(seed=0)
        for _ in range(args.steps):
            offered = observations["action_mask"].sum(axis=1)
            observations, *_, infos = env.step(rng.integers(np.maximum(offered, 1)))
            decisions += int(infos["decisions"].sum())
    return decisions


def _positions(env: VectorEnv) -> States:
    """Return states from all stages of games in which the caller takes the menu's first entry."""
    rng, first = np.random.default_rng(0), np.zeros(env.num_envs, int)
    env.reset(seed=0)
    pool = env.sample(0)
    for step in range(2, 100):
        env.step(first)
        now = env.sample(step)
        if (chosen := ~now.done & (rng.random(env.num_envs) < 1 / step)).any():
            pool[chosen] = now[chosen]
    return pool


def _go_states(states: States, args: argparse.Namespace) -> int:
    states._call("time states", steps=args.steps)
    return int(args.steps) * len(states)


def _python_states(states: States, args: argparse.Namespace) -> int:
    for step in range(args.steps):
        copies = states.copy()
        copies.step(step % states.entries)
        copies.observations()
    return int(args.steps) * len(states)


def _simulations(args: argparse.Namespace) -> int:
    return int(args.steps) * SELF_PLAY_ENVS * SELF_PLAY_SIMS


def _go_self_play(args: argparse.Namespace) -> int:
    settings = {"simulations": SELF_PLAY_SIMS, "lambda": 0.8, "value_scale": 1}
    with contextlib.closing(Episodes(args.game, None, 0, {}, workers=1).engine) as engine:
        return int(engine.call("time self-play", selfplay=settings, steps=_simulations(args))[0]["simulations"])


def _python_self_play(args: argparse.Namespace) -> int:
    def evaluate(observations: Observation) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        mask = observations["action_mask"]
        return np.zeros(mask.shape, np.float32), np.full(len(mask), 0.5, np.float32)

    with SelfPlay(args.game, evaluate, SELF_PLAY_ENVS, SELF_PLAY_SIMS, seed=0, workers=args.workers) as games:
        while games.simulations < _simulations(args):
            next(games)
        return games.simulations


def _on_states(work: Callable[[States, argparse.Namespace], int] | None) -> Work:
    def run(args: argparse.Namespace) -> int:
        with VectorEnv(args.game, args.envs, "scripted", "random", args.workers) as env:
            states = _positions(env)
            return work(states, args) if work else 0

    return run


# Each has what it counts, the two runs, and what both do first, which is timed alone and taken off.
_BENCHMARKS: dict[str, tuple[str, Work, Work, Work | None]] = {
    "environments": ("decisions", _go_environments, _python_environments, None),
    "states": ("states", _on_states(_go_states), _on_states(_python_states), _on_states(None)),
    "self-play": ("simulations", _go_self_play, _python_self_play, None),
}


def _timed(work: Work, args: argparse.Namespace) -> NDArray[np.float64]:
    """Return how much a run does, its time, and the CPU time of Python and of its engine."""
    started, cpu = time.perf_counter(), sum(os.times()[:4])
    return np.array([work(args), time.perf_counter() - started, sum(os.times()[:4]) - cpu])


def _main() -> None:
    """Print the rates of environments at random, of copying, stepping and observing states, or of self-play."""
    parser = argparse.ArgumentParser(prog="python -m sandtable.bench", description=_main.__doc__)
    parser.add_argument("game")
    parser.add_argument("--of", choices=list(_BENCHMARKS), default="environments", help="what to time")
    parser.add_argument("--envs", type=int, default=256, help="environments or states in the batch")
    parser.add_argument("--steps", type=int, default=200, help="steps of the batch in each run")
    parser.add_argument("--workers", type=int, help="the engine's threads; by default, one a core")
    args = parser.parse_args()
    counted, *runs, setup = _BENCHMARKS[args.of]
    totals, spent = np.zeros((2, 3)), _timed(setup, args) if setup else 0
    # In this order, a machine that slows down or speeds up favours neither.
    for side in 0, 1, 1, 0:
        totals[side] += _timed(runs[side], args) - spent
    go, python = totals[:, :1] / totals[:, 1:]
    print(f"{counted:12}{'Go':>12}{'Python':>12}{'share':>8}")
    for i, name in enumerate(("a second", "a CPU-second")):
        print(f"{name:12}{go[i]:12,.0f}{python[i]:12,.0f}{python[i] / go[i]:8.0%}")


if __name__ == "__main__":
    _main()
