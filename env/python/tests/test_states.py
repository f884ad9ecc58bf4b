import pickle

import numpy as np
import pytest
from conftest import play

import sandtable


def test_a_batch_equals_its_single_states(game, make):
    env = make(game, None)
    env.reset(seed=3)
    play(env, 0, 4)
    states, rng = env.sample_many(3, seed=1), np.random.default_rng(0)
    singles, before = [states[i] for i in range(3)], states.copy()
    while not states.done.all():
        actions = rng.integers(np.maximum(states.entries, 1))
        states.step(actions)
        observations, keys = states.observations(), states.keys()
        for i, single in enumerate(singles):
            if not single.done:
                single.step(actions[i])
            np.testing.assert_equal({key: rows[i] for key, rows in observations.items()}, single.observation())
            assert (states.seats[i], states.entries[i]) == (single.seat, single.entries)
            assert tuple(states.rewards[i]) == single.rewards
            assert keys[i] == (0 if single.done else single.key())
    assert before.keys().tolist() == [env.key()] * 3


def rolled(states):
    states = states.copy()
    for _ in range(6):
        states.step(["roll"] * len(states))
    return states.keys().tolist()


def test_copies_share_their_dice_and_samples_do_not(make):
    env = make("pig", None)
    env.reset(seed=1)
    states = env.sample_many(32, seed=1)
    assert len(set(rolled(states))) > 8
    assert rolled(states) == rolled(env.sample_many(32, seed=1)) != rolled(states.sample(seed=2))
    assert len(set(rolled(states[[5] * 32]))) == 1
    assert len(set(rolled(states[[5] * 32].sample(seed=2)))) > 8


def test_states_are_gathered_and_scattered(make):
    env = make("connect4", None, scenario="empty-board")
    env.reset(seed=1)
    states = env.sample_many(4)
    states.step([0, 1, 2, 3])
    a, b, c, d = states.keys().tolist()
    assert states[states.seats == 1][1::2].keys().tolist() == [b, d]
    states[::-1] = states
    assert states.keys().tolist() == [d, c, b, a]
    states[-1] = env.sample()
    assert states.seats.tolist() == [1, 1, 1, 0]
    with pytest.raises(ValueError, match="4 states cannot take the place of 2"):
        states[:2] = states
    for wrong in 4, [], [[0]]:
        with pytest.raises(IndexError):
            states[wrong]
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(states)


def test_one_illegal_action_changes_no_state(make):
    env = make("pig", None)
    env.reset(seed=1)
    states = env.sample_many(2, seed=1)
    before = rolled(states)
    for actions in [0, 2], ["roll", "fly"]:
        with pytest.raises(sandtable.IllegalActionError, match="state 1"):
            states.step(actions)
    assert rolled(states) == before


def test_a_vector_samples_each_environment_over_or_not(make):
    envs = make("connect4", 2, None, kind=sandtable.VectorEnv, scenario="empty-board")
    envs.reset(seed=1)
    for move in range(7):
        observations, *_ = envs.step([move % 2, move])
    states = envs.sample(seed=1)
    assert states.rewards.tolist() == [[1, -1], [0, 0]]
    np.testing.assert_equal(states.observations(), observations)
