import contextlib
import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from conftest import pick

import sandtable


@pytest.mark.parametrize(("opponent", "workers"), [("random", 3), (None, 1)])
def test_a_batch_equals_single_environments(game, opponent, workers):
    options = {"id": f"sandtable/{game}-v0", "num_envs": 3, "opponent": opponent, "seat": "random"}
    with (
        gymnasium.make_vec(**options, workers=workers) as batch,
        contextlib.closing(gymnasium.make_vec(**options, vectorization_mode="sync")) as singles,
    ):
        assert isinstance(batch, sandtable.VectorEnv)
        assert batch.metadata["autoreset_mode"] == singles.metadata["autoreset_mode"]
        assert batch.observation_space == singles.observation_space
        now, rng, ends = batch.reset(seed=7), np.random.default_rng(0), 0
        np.testing.assert_equal(now, singles.reset(seed=7))
        while ends < 3:
            actions = pick(now[0], rng)
            now = batch.step(actions)
            np.testing.assert_equal(now, singles.step(actions))
            ends += now[2].sum()
        np.testing.assert_equal(batch.step(np.zeros(3, int)), singles.step(np.zeros(3, int)))
        some = {"reset_mask": np.array([False, True, False])}
        np.testing.assert_equal(batch.reset(seed=[1, 2, 3], options=some), singles.reset(seed=[1, 2, 3], options=some))


def test_a_limit_on_steps_is_gymnasiums_own():
    options = {"id": "sandtable/connect4-v0", "num_envs": 8, "max_episode_steps": 4}
    with (
        gymnasium.make_vec(**options) as batch,
        contextlib.closing(gymnasium.make_vec(**options, vectorization_mode="sync")) as singles,
    ):
        now, rng, truncations = batch.reset(seed=7), np.random.default_rng(0), 0
        singles.reset(seed=7)
        for _ in range(20):
            actions = pick(now[0], rng)
            with copy.deepcopy(batch) as copied:
                now = batch.step(actions)
                np.testing.assert_equal(now, copied.step(actions))
            np.testing.assert_equal(now, singles.step(actions))
            truncations += now[3].sum()
        assert truncations > 0


def test_a_vector_that_could_not_be_made_goes_quietly():
    script = """
import contextlib, sandtable
for more in {}, {"wrong": 1}:
    with contextlib.suppress(TypeError, ValueError):
        sandtable.VectorEnv("no-game", **more)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr == ""


def test_one_illegal_action_changes_no_environment(make):
    env = make("pig", 2, kind=sandtable.VectorEnv)
    env.reset(seed=1)
    before = env.position(0).snapshot()
    with pytest.raises(sandtable.IllegalActionError, match="environment 1"):
        env.step(["roll", "fly"])
    with pytest.raises(ValueError, match="cannot take 1 actions"):
        env.step([0])
    with pytest.raises(TypeError):
        env.step(np.zeros(2))
    assert env.position(0).snapshot() == before
    env.step(["hold", 0])
    assert [env.position(i).events()[0]["text"] for i in range(2)] == ["hold", "roll"]


def test_both_seats_decisions_are_counted(make):
    env = make("connect4", 4, "random", kind=sandtable.VectorEnv, scenario="empty-board")
    env.reset(seed=1)
    assert env.step([0] * 4)[4]["decisions"].tolist() == [2] * 4
    assert env.action_masks().shape == (4, 7)


def test_gymnasiums_subprocess_vector_works():
    with contextlib.closing(
        gymnasium.make_vec("sandtable:sandtable/pig-v0", 2, "async", vector_kwargs={"context": "spawn"})
    ) as env:
        env.reset(seed=1)
        assert env.step(np.zeros(2, int))[0] in env.observation_space


def test_the_benchmark_runs():
    command = [sys.executable, "-m", "sandtable.bench", "pig", "--steps", "20"]
    assert "a CPU-second" in subprocess.check_output(command, text=True)
