import copy
import json

import numpy as np
import pytest
from conftest import play

import sandtable


def finish(state):
    keys, rng = [], np.random.default_rng(0)
    while not state.done:
        keys.append(state.key())
        state.step(rng.integers(state.entries))
    return keys, state.rewards


def test_a_sample_fits_the_view_and_leaves_the_game_alone(game, make):
    env = make(game, "random")
    env.reset(seed=1)
    play(env, 0, 2)
    before, state = env.snapshot(), env.sample(1)
    assert (state.view(), state.menu(), state.key(), state.seat) == (env.view(), env.menu(), env.key(), 0)
    np.testing.assert_equal(state.observation(), env.observation())
    with pytest.raises(sandtable.IllegalActionError):
        state.step(state.entries)
    saved = copy.deepcopy(state)
    played = finish(state)
    assert sum(state.rewards) == 0
    assert state.menu() == []
    state.restore(saved)
    assert finish(state) == finish(saved) == finish(env.sample(1)) == played
    assert env.snapshot() == before


def test_samples_roll_their_own_dice(make):
    env = make("pig")
    env.reset(seed=1)
    totals = set()
    for seed in range(60):
        state = env.sample(seed)
        state.step("roll")
        totals.add(state.view()["turn_total"])
    assert totals == {0, 2, 3, 4, 5, 6}


def test_samples_guess_the_secrets(make):
    env = make("battle", seat=1)
    env.reset(seed=1)
    assert env.view()["sides"][0]["reserve"] is None
    reserves = set()
    for seed in range(10):
        state = env.sample(seed)
        while state.seat == 1:
            state.step(0)
        reserves.add(json.dumps(state.view()["sides"][0]["reserve"]))
    assert len(reserves) > 3


def test_a_dropped_state_is_freed(make):
    env = make("pig")
    env.reset()
    address = env.sample()._address
    with pytest.raises(ValueError, match="no state"):
        env._engine.call("menu", **address)
