import json

import numpy as np
from conftest import run


def test_the_arrays_are_what_the_environment_shows(game, make, tmp_path):
    summary = run("dataset", game, "random", "scripted", "--games", 2, "--seed", 6, "--out", tmp_path / "games.npz")
    with np.load(tmp_path / "games.npz") as file:
        data = dict(file)
    env = make(game, None)
    assert tuple(data["menu_names"]) == env.features.menu
    assert tuple(data["entity_names"]) == env.features.entities
    assert json.loads(data["metadata"].item())["agents"] == ["random", "scripted"]
    assert summary["decisions"] == len(data["action"])
    assert (data["agent"] == (data["seat"] + data["game"]) % 2).all()
    assert (data["policy"] == np.eye(env.action_space.n)[data["action"]]).all()
    for number, seed in enumerate([6, None]):
        rows = np.flatnonzero(data["game"] == number)
        observation, info = env.reset(seed=seed)
        for row in rows:
            assert info["seat"] == data["seat"][row]
            for key, array in observation.items():
                np.testing.assert_array_equal(data[key][row], array, strict=True)
            observation, *_, info = env.step(data["action"][row])
        result = env.record()["result"]
        assert data["reason"][number] == result["reason"]
        assert (data["outcome"][rows] == np.array(result["scores"])[data["seat"][rows]]).all()


def test_search_gives_its_policy(tmp_path):
    run("dataset", "connect4", "mcts:sims=32", "--games", 4, "--seed", 1, "--out", tmp_path / "games.npz")
    with np.load(tmp_path / "games.npz") as data:
        policy, value = data["policy"], data["value"]
        np.testing.assert_allclose(policy.sum(1), 1, atol=1e-5)
        assert not policy[data["action_mask"] == 0].any()
        assert (policy.max(1) < 0.99).any()
        assert 0 <= value.min() < 0.5 < value.max() <= 1
