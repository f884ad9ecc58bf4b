import copy
import pickle

import numpy as np
import pytest
from conftest import pick

import sandtable


def test_the_cycle(game, make):
    env, rng, rewards = make(game, kind=sandtable.AECEnv), np.random.default_rng(0), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, truncated, info = env.last()
        assert observation in env.observation_space(agent)
        assert agent == f"player_{info['seat']}"
        if terminated or truncated:
            with pytest.raises(ValueError, match="None"):
                env.step(0)
            env.step(None)
            continue
        assert rewards[agent] == 0
        assert not any(array.clip(0).any() for array in env.observe(f"player_{1 - info['seat']}").values())
        env.step(pick(observation, rng))
    assert [rewards[agent] for agent in env.possible_agents] == [2 * s - 1 for s in env.record()["result"]["scores"]]
    assert env.agents == list(env.rewards) == list(env.terminations) == list(env.infos) == []


def test_an_illegal_action_keeps_the_turn(make):
    env = make("connect4", kind=sandtable.AECEnv, scenario="empty-board")
    env.reset()
    with pytest.raises(sandtable.IllegalActionError):
        env.step(7)
    assert env.agent_selection == "player_0"
    snapshot = env.snapshot()
    env.step("4")
    assert env.agent_selection == "player_1"
    env.restore(snapshot)
    assert env.agent_selection == "player_0"


def play_out(env):
    trail = []
    for agent in env.agent_iter():
        trail.append((agent, *env.last()))
        observation, _, terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else env.action_space(agent).sample(observation["action_mask"]))
    return trail


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_as_the_original(make, clone):
    env = make("pig", kind=sandtable.AECEnv, scenario="short")
    with clone(env) as fresh:
        assert fresh.agents == []
    env.reset(seed=1)
    for agent in env.agents:
        env.action_space(agent).seed(2)
    env.step("roll")
    with clone(env) as copied:
        np.testing.assert_equal(play_out(copied), play_out(env))
    env.restore(env.snapshot())
    env.step(None)
    with clone(env) as ended:
        assert len(ended.agents) == 1
        np.testing.assert_equal(play_out(ended), play_out(env))


# PettingZoo remarks on any observation that is a dictionary, and on the empty mask at the end.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks(game):
    checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed, so its own checks are not run")
    with sandtable.AECEnv(game) as env:
        checks.api_test(env)
    checks.seed_test(lambda: sandtable.AECEnv(game), 50)
