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


# PettingZoo remarks on any observation that is a dictionary, and on the empty mask at the end.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks(game):
    checks = pytest.importorskip("pettingzoo.test")
    with sandtable.AECEnv(game) as env:
        checks.api_test(env)
    checks.seed_test(lambda: sandtable.AECEnv(game), 50)
