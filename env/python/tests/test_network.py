"""A user's function in the engine's search."""

import json
import subprocess
import sys

import numpy as np
import pytest
from conftest import run

import sandtable


def flat(observations):
    mask = observations["action_mask"]
    return np.where(mask, 0.0, np.nan), np.full((len(mask), 1), 0.5)


def test_batches_hold_targets_and_repeat_with_any_workers(game, make):
    one, other = (make(game, flat, 3, 4, 7, kind=sandtable.SelfPlay, batch_size=50, workers=n) for n in (1, 3))
    for _ in range(2):
        batch = next(one)
        np.testing.assert_equal(batch, next(other))
    assert {key: batch[key][0] for key in one.observation_space} in one.observation_space
    np.testing.assert_allclose(batch["policy"].sum(1), np.ones(50), atol=1e-5)
    assert not batch["policy"][batch["action_mask"] == 0].any()
    assert batch["action_mask"][np.arange(50), batch["action"]].all()
    assert (abs(batch["value"] - 0.5) <= 0.5).all()
    assert one.games > 0
    assert one.simulations > 100


def test_a_games_decisions_replay_to_its_outcome(make):
    batch = next(make("pig", flat, 1, 4, 7, kind=sandtable.SelfPlay, batch_size=2000, lam=1))
    env = make("pig", None)
    (observation, info), over, i = env.reset(seed=7), False, 0
    while not over:
        np.testing.assert_equal(batch["globals"][i], observation["globals"])
        assert batch["seat"][i] == info["seat"]
        observation, reward, over, _, info = env.step(batch["action"][i])
        i += 1
    won = (batch["seat"][:i] == batch["seat"][i - 1]) == (reward > 0)
    np.testing.assert_equal(batch["outcome"][:i], won)
    np.testing.assert_equal(batch["value"][:i], won)


def test_the_policy_target_finds_a_win_that_the_network_misses(make):
    games = make("connect4", flat, 16, 16, 1, kind=sandtable.SelfPlay, batch_size=1000)
    batch = next(games)
    wins = batch["menu"][..., games.features.menu.index("wins")]
    can_win = wins.any(1)
    assert can_win.sum() > 20
    assert (wins * batch["policy"]).sum(1)[can_win].mean() > 0.9


def fails(observations):
    raise EOFError("my own")


@pytest.mark.parametrize(
    ("evaluate", "error", "words"),
    [
        (fails, EOFError, "my own"),
        (lambda o: (o["action_mask"] * np.nan, flat(o)[1]), ValueError, "NaN as the logit"),
        (lambda o: (flat(o)[0], flat(o)[1] * np.nan), ValueError, "NaN as a value"),
        (lambda o: (flat(o)[0], flat(o)[1] - 1), ValueError, "-0.5 as a value, which must be a score from 0 to 1"),
        (lambda o: (flat(o)[0][:, :1], flat(o)[1]), ValueError, "logits of the shape"),
        (lambda o: (flat(o)[0], 0.5), ValueError, "values of the shape"),
        (lambda o: None, TypeError, "must return a pair"),
    ],
)
def test_a_failing_function_raises_and_ends_the_engine(evaluate, error, words):
    games = sandtable.SelfPlay("pig", evaluate, 4)
    with pytest.raises(error, match=words):
        next(games)
    assert games._engine._process.poll() == 0
    with pytest.raises(sandtable.EngineError, match="because evaluate failed"):
        next(games)


@pytest.mark.parametrize("wrong", [{"sims": 1}, {"envs": 0}, {"batch_size": 0}, {"lam": np.nan}, {"value_scale": 0}])
def test_wrong_arguments_are_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        sandtable.SelfPlay("pig", flat, **wrong)


BOT = """\
import numpy as np, sandtable, sys
with sandtable.Env(sys.argv[1], raw={raw}) as env:
    shapes = {{key: box.shape for key, box in env.observation_space.items()}}
def evaluate(obs):
    assert {{key: array.shape[1:] for key, array in obs.items()}} == shapes
    return np.zeros(obs["action_mask"].shape), np.full(len(obs["menu"]), {value})
sandtable.serve_network(evaluate, sims={sims}, raw={raw})
"""


def bot(folder, game, sims, value="0.5", raw=False):
    (folder / "bot.py").write_text(BOT.format(sims=sims, value=value, raw=raw))
    return f"exec:{sys.executable} {folder / 'bot.py'} {game}"


def test_search_alone_beats_the_function_that_it_searches_with(tmp_path):
    (tmp_path / "bare").mkdir()
    bots = bot(tmp_path, "connect4", 64), bot(tmp_path / "bare", "connect4", 0)
    match = run("match", "connect4", *bots, "--games", 20, "--seed", 1, "--workers", 1, "--clock", "5m")
    assert match["forfeits"] == [0, 0]
    assert match["score"] > 0.7


def test_a_network_searches_a_game_with_secrets_from_raw_observations(tmp_path):
    options = "--games", 2, "--seed", 1, "--workers", 1, "--clock", "5m"
    assert run("match", "battle", bot(tmp_path, "battle", 4, raw=True), "random", *options)["forfeits"] == [0, 0]


def test_a_bots_nan_is_a_python_error(tmp_path, make):
    env = make("pig", None)
    env.reset(seed=1)
    record = env.record()
    requests = [
        {"id": 1, "type": "start", "game": "pig", "seat": 0, "seed": 1, "scenario": record["scenario"]},
        {"id": 2, "type": "act", "events": [], "position": record["position"]["state"], "menu": env.menu()},
    ]
    command = bot(tmp_path, "pig", 8, "np.nan").removeprefix("exec:").split()
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "ValueError: evaluate returns NaN as a value" in done.stderr
