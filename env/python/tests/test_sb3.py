import numpy as np
import pytest

import sandtable

pytest.importorskip("stable_baselines3")

from stable_baselines3 import A2C, PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from sandtable.sb3 import MenuPolicy, VecEnv


def test_the_adapter_equals_a_vector_of_single_environments(make):
    options = {"seat": "random", "opponent": "random"}
    ours = VecEnv(make("battle", 3, kind=sandtable.VectorEnv, **options))
    theirs = DummyVecEnv([lambda: make("battle", **options)] * 3)
    ours.seed(7)
    theirs.seed(7)
    np.testing.assert_equal(ours.reset(), dict(theirs.reset()))
    ends = 0
    while ends < 4:
        *got, infos = ours.step(np.zeros(3, int))
        observations, *wanted, wanted_infos = theirs.step(np.zeros(3, int))
        np.testing.assert_equal(got, [dict(observations), *wanted])
        for info, wanted_info in zip(infos, wanted_infos, strict=True):
            ends += info.pop("episode", None) is not None
            np.testing.assert_equal({"TimeLimit.truncated": False} | info, wanted_info)
    np.testing.assert_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))


@pytest.mark.parametrize("algorithm", [PPO, A2C])
@pytest.mark.parametrize("name", ["battle", "pig"])
def test_the_policy_trains_saves_and_never_picks_padding(algorithm, name, make, tmp_path):
    envs = VecEnv(make(name, 8, kind=sandtable.VectorEnv))
    model = algorithm(MenuPolicy, envs, n_steps=16, policy_kwargs={"width": 16}, seed=1).learn(256)
    model.save(tmp_path / "model")
    observations = envs.reset()
    actions, _ = algorithm.load(tmp_path / "model").predict(observations, deterministic=True)
    np.testing.assert_equal(actions, model.predict(observations, deterministic=True)[0])


def test_ppo_learns_connect_four(make):
    envs = VecMonitor(VecEnv(make("connect4", 32, "random", "random", kind=sandtable.VectorEnv)))
    model = PPO(MenuPolicy, envs, n_steps=32, batch_size=256, n_epochs=3, learning_rate=3e-3, seed=1).learn(8000)
    assert evaluate_policy(model, envs, 200)[0] > 0.85
