import copy
import json
import pickle
import re
import sys

import gymnasium
import numpy as np
import pytest
from conftest import play, run
from gymnasium.utils.env_checker import check_env, data_equivalence

import sandtable
from sandtable._registry import BUILT_IN


def same(a, b):
    return data_equivalence(a, b, exact=True)


def test_check_env(game):
    assert game in BUILT_IN
    with gymnasium.make(f"sandtable/{game}-v0", on_illegal="first") as env:
        check_env(env.unwrapped)


def test_an_episode_keeps_to_its_spaces_and_replays(game, make, tmp_path):
    env = make(game, "random", 1)
    env.reset(seed=3)
    trail = play(env, 0)
    for observation, *_ in trail:
        assert observation in env.observation_space
        assert not observation["menu"][observation["action_mask"] == 0].any()
        assert observation["menu_links"].max() < max(observation["entity_mask"].sum(), 1)
    assert not any(reward or terminated or truncated for _, reward, terminated, truncated, _ in trail[:-1])
    (_, reward, terminated, _, info), record = trail[-1], env.record()
    assert terminated
    assert (reward, info["reason"]) == (2 * record["result"]["scores"][1] - 1, record["result"]["reason"])
    (tmp_path / "game.json").write_text(json.dumps(record))
    run("replay", tmp_path / "game.json")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_seeds_reproduce(make):
    def episodes(seed):
        env = make("battle", "mcts:sims=2", "random")
        return [(env.reset(seed=s), play(env, 0, 30)) for s in (seed, None, None)]

    first = episodes(1)
    assert same(first, episodes(1))
    assert not same(first, episodes(2))
    assert not same(first[0], first[1])


def test_a_random_seat_is_either(make):
    env = make("pig", seat="random")
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1}


def test_text_does_what_its_index_does(game, make):
    by_index, by_text = make(game, "random"), make(game, "random")
    by_index.reset(seed=5)
    by_text.reset(seed=5)
    while menu := by_text.menu():
        assert by_text.preview(menu[-1])["legal"]
        assert same(by_index.step(len(menu) - 1), by_text.step(menu[-1]))


def test_an_action_off_the_menu_is_played(make):
    env = make("battle", None)
    env.reset(seed=1)
    while not (starts := re.findall(r"^deploy \S+ at", "\n".join(env.menu()), re.MULTILINE)):
        env.step(0)
    moves = (f"{starts[0]} {column}{row}" for column in "abcdefghijklmnop" for row in range(1, 17))
    action = next(move for move in moves if move not in env.menu() and env.preview(move)["legal"])
    env.step(action)
    assert action in [entry["action"] for entry in env.record()["entries"]]


@pytest.mark.parametrize("action", [-1, 7, 10**30, "", "8", "fly"])
def test_an_illegal_action_changes_nothing(make, action):
    env, lenient = make("connect4", "random"), make("connect4", "random", on_illegal="first")
    env.reset(seed=1)
    lenient.reset(seed=1)
    with pytest.raises(sandtable.IllegalActionError):
        env.step(action)
    assert same(env.step(0), lenient.step(action))


def test_a_refusal_names_its_rule(make):
    env = make("connect4", None, scenario="empty-board")
    env.reset()
    seats = [env.step("1")[4]["seat"] for _ in range(6)]
    assert seats == [1, 0] * 3
    with pytest.raises(sandtable.IllegalActionError, match="full") as refusal:
        env.step("1")
    assert refusal.value.rule == "C2"


def test_the_mask_is_where_maskable_ppo_looks():
    with gymnasium.make("sandtable/battle-v0", max_menu=200, max_entities=300) as env:
        observation, _ = env.reset(seed=1)
        mask = env.get_wrapper_attr("action_masks")()
        assert mask.dtype == bool
        assert mask.tolist() == [entry < len(env.unwrapped.menu()) for entry in range(env.action_space.n)]
        assert mask[env.action_space.sample(observation["action_mask"])]
        features = env.unwrapped.features
        assert observation["entities"].shape == (300, len(features.entities))
        assert observation["menu"].shape == (200, len(features.menu))


def test_a_game_lost_before_the_first_step_counts(make, tmp_path):
    (tmp_path / "tiny.yaml").write_text("rules: pig\ngoal: 2\n")
    env = make("pig", seat=1, scenario=tmp_path / "tiny.yaml")
    observation, _ = env.reset(seed=1)
    assert (observation["action_mask"].tolist(), env.menu()) == ([1, 0], [])
    assert env.step(0)[1:3] == (-1, True)


def test_the_step_limit_truncates(make):
    env = make("pig", None)
    env.reset(seed=1)
    while not any((last := env.step("hold"))[2:4]):
        pass
    assert last[1:4] == (0, False, True)
    assert last[0]["action_mask"].all()


def test_a_snapshot_restores_dice_and_opponent(game, make):
    env, other = make(game, "random"), make(game, "random")
    env.reset(seed=1)
    observation = play(env, 0, 2)[-1][0]
    snapshot = json.loads(json.dumps(env.snapshot()))
    with copy.deepcopy(env) as copied, pickle.loads(pickle.dumps(env)) as unpickled:
        rest = play(env, 1), env.reset()
        for restored in env, other:
            assert same(restored.restore(snapshot)[0], observation)
        for again in env, other, copied, unpickled:
            assert same((play(again, 1), again.reset()), rest)


def test_a_foreign_snapshot_changes_nothing(make):
    env, other = make("pig"), make("pig", scenario="short")
    env.reset()
    other.reset()
    before = env.snapshot()
    with pytest.raises(ValueError, match="another game, scenario"):
        env.restore(other.snapshot())
    assert env.snapshot() == before


def test_rendering(game, make):
    text, picture = make(game, render_mode="ansi"), make(game, render_mode="rgb_array")
    text.reset(seed=1)
    picture.reset(seed=1)
    assert all(action in text.render() for action in text.menu())
    first = picture.render()
    play(picture, 0)
    assert (first.shape, first.dtype) == ((720, 960, 3), np.uint8)
    assert (first != picture.render()).any()
    assert "The game is over" in picture.text()


def test_armies_and_scenarios_by_name(make):
    for scenario in "ridge", "battle/ridge":
        env = make("battle", scenario=scenario, armies=("militia", "militia"))
        env.reset()
        assert len({side["army"] for side in env.view()["sides"]}) == 1


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"opponent": "grandmaster"}, ValueError, "the agents are"),
        ({"opponent": 3}, TypeError, "spec"),
        ({"scenario": "shrot"}, ValueError, "short"),
        ({"scenario": "battle/ridge"}, ValueError, "not of pig"),
        ({"scenario": "missing.yaml"}, ValueError, "missing.yaml"),
        ({"seat": 2}, ValueError, "seat"),
        ({"max_menu": 1}, ValueError, "max_menu must be from 2"),
        ({"on_illegal": "ignore"}, ValueError, "on_illegal"),
        ({"clock": "soon"}, ValueError, "clock"),
        ({"oponent": "random"}, TypeError, "oponent"),
    ],
)
def test_wrong_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        sandtable.Env("pig", **options)


def test_an_opponent_that_forfeits_is_reported(make, tmp_path):
    (tmp_path / "bot.py").write_text("import sandtable\nsandtable.serve(lambda observation: 1 / 0)\n")
    env = make("connect4", f"exec:{sys.executable} {tmp_path / 'bot.py'}", scenario="empty-board")
    env.reset()
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["reason"]) == (1, True, "forfeit")
