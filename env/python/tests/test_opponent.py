"""A Python function as the opponent."""

import copy

import numpy as np
import pytest
from conftest import pick, play

import sandtable


def last_entry(observation):
    return observation["action_mask"].sum(-1) - 1


def test_a_function_plays_as_the_caller_would_in_its_seat(game, make):
    seen = []
    env = make(game, lambda observation: seen.append(observation) or last_entry(observation), 1)
    both = make(game, None)
    env.reset(seed=5)
    trail = play(env, 0)
    (observation, info), rng, decisions = both.reset(seed=5), np.random.default_rng(0), 0
    while observation["action_mask"].any():
        if info["seat"] == 0:
            np.testing.assert_equal(observation, seen[decisions])
            decisions += 1
        observation, reward, *_, info = both.step(pick(observation, rng) if info["seat"] else last_entry(observation))
    assert decisions == len(seen) > 0
    assert env.record()["entries"] == both.record()["entries"]
    assert trail[-1][1] == (reward if info["seat"] else -reward)
    assert trail[-1][4]["seat"] == 1


def test_a_vector_asks_singly_or_in_batches(make):
    sizes = []
    options = {"kind": sandtable.VectorEnv, "seat": "random"}
    singly = make("pig", 8, last_entry, **options)
    batched = make("pig", 8, lambda o: sizes.append(len(o["menu"])) or last_entry(o), batch_opponent=True, **options)
    np.testing.assert_equal(singly.reset(seed=1), batched.reset(seed=1))
    for step in range(100):
        actions = [step % 4 // 3] * 8
        np.testing.assert_equal(singly.step(actions), batched.step(actions))
    assert max(sizes) == 8


def test_a_copy_goes_on_against_the_same_function(make):
    env = make("battle", last_entry)
    env.reset(seed=1)
    play(env, 0, 20)
    with copy.deepcopy(env) as copied:
        np.testing.assert_equal(play(copied, 1), play(env, 1))


@pytest.mark.parametrize(
    ("opponent", "error", "words"),
    [
        (lambda _: 1 / 0, ZeroDivisionError, "division"),
        (lambda _: np.nan, TypeError, "the opponent's function must return a menu index"),
        (lambda _: 9, sandtable.IllegalActionError, "the opponent's function chooses an illegal action"),
    ],
)
def test_a_failing_function_raises_and_ends_the_engine(opponent, error, words):
    env = sandtable.Env("pig", opponent, 1)
    with pytest.raises(error, match=words):
        env.reset(seed=1)
    assert env._engine._process.poll() == 0
    with pytest.raises(sandtable.EngineError, match="the opponent's function failed"):
        env.reset(seed=1)
