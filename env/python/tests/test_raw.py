"""Raw observations, numeric actions and the parts of the score."""

import collections

import numpy as np
import pytest
from conftest import play, run

import sandtable


def columns(env, observation):
    return dict(zip(env.raw_features.models, observation["models"][observation["model_mask"] > 0].T, strict=True))


@pytest.mark.parametrize("scenario", [None, "wild"])
def test_raw_observations_add_to_the_others_and_stay_in_their_space(wargame, scenario, make):
    raw, plain = (make(wargame, "random", scenario=scenario, raw=asked) for asked in (True, False))
    for env in raw, plain:
        env.reset(seed=2)
    for with_raw, without in zip(play(raw, 0, 150), play(plain, 0, 150), strict=True):
        assert with_raw[0] in raw.observation_space
        np.testing.assert_equal({key: with_raw[0][key] for key in without[0]}, without[0])
    explained = run("features", wargame)
    for part in "models", "terrain", "verbs":
        assert tuple(column["name"] for column in explained[part]) == getattr(raw.raw_features, part)


def test_the_raster_and_the_models_are_where_the_scenario_puts_them(tmp_path, make):
    (tmp_path / "table.yaml").write_text(
        "rules: evolution\narmies: [armoured, armoured]\ntable: [60, 40]\n"
        "terrain: [{kind: wood, at: [7.5, 30], size: [15, 20]}]"
    )
    env = make("evolution", None, scenario=tmp_path / "table.yaml", raw=True, raster=(2, 2))
    observation, _ = env.reset(seed=1)
    assert observation["table"].tolist() == [60, 40]
    wood = observation["terrain"][env.raw_features.terrain.index("wood")]
    np.testing.assert_allclose(wood, [[0, 0], [127.5, 0]], atol=1)

    observation, *_, info = env.step("first")
    unit = int(columns(env, observation)["acts"].argmax())
    own_edge = 0.85 if info["seat"] else -0.85
    action = {"unit": unit, "verb": "deploy", "point": (0.5, own_edge), "facing": np.sign(-own_edge) / 2}
    assert env.action_text(action).endswith("at 45,37 facing 270" if info["seat"] else "at 45,3 facing 90")
    models = columns(env, env.step(action)[0])
    placed = models["on_table"] > 0
    assert (placed == (models["unit"] == models["unit"][unit])).all()
    where = [models[name][placed].mean() for name in ("x", "y", "facing")]
    np.testing.assert_allclose(where, [*action["point"], action["facing"]], atol=0.05)


def test_each_verb_can_make_a_legal_action(wargame, make):
    env, legal = make(wargame, None, numeric_actions=True, raster=(1, 1)), collections.Counter()
    rng, verbs = np.random.default_rng(0), env.raw_features.verbs
    # These need an army or a moment that a few default games may not have.
    wanted = set(verbs) - {"rise", "fly", "lead", "dismount", "mount", "board", "leave", "attack2"}
    if wargame == "blitzkrieg":
        wanted.remove("deploy")
    for seed in range(20):
        observation, _ = env.reset(seed=seed)
        while observation["action_mask"].any() and wanted - legal.keys():
            models = columns(env, observation)
            units = np.flatnonzero(models["acts"] if models["acts"].any() and rng.random() < 0.8 else models["side"])
            for verb in sorted(wanted - legal.keys()):
                near = rng.integers(len(models["x"]))
                point = rng.uniform(-1, 1, 2) if rng.random() < 0.3 else (models["x"][near], models["y"][near])
                action = {"unit": rng.choice(units), "verb": verb, "point": point, "facing": rng.integers(4) / 2}
                if env.preview(env.action_text(action))["legal"]:
                    legal[verb] += 1
            observation, *_ = env.step(env.evaluate()[0].argmax())
    assert wanted <= legal.keys()


def test_any_sample_of_the_action_space_is_played_or_refused(wargame, make):
    envs = make(wargame, 8, "random", kind=sandtable.VectorEnv, numeric_actions=True, on_illegal="first", raster=(1, 1))
    envs.action_space.seed(0)
    envs.reset(seed=0)
    refused = [envs.step(envs.action_space.sample())[4]["refused"] for _ in range(150)]
    assert 0.1 < np.mean(refused) < 0.99


def test_a_wrong_numeric_action_is_explained_and_changes_nothing(make):
    env = make("battle", raw=True)
    env.reset(seed=1)
    before = env.snapshot()
    for action, words in (
        ({"verb": "dance"}, "the verbs are menu, buy"),
        ({"verb": 10**30}, "no verb"),
        ({"verb": "buy", "unit": 999}, "no row 999"),
        ({"verb": "move", "point": (np.nan, 0)}, "finite"),
        ({"verb": "move", "to": (0, 0)}, "may have a unit"),
    ):
        with pytest.raises(ValueError, match=words):
            env.step(action)
    assert env.snapshot() == before
    with pytest.raises(ValueError, match="needs raw=True"):
        make("battle").step({"verb": 0})
    with pytest.raises(ValueError, match="pig has no raw observations"):
        make("pig", raw=True)


@pytest.mark.parametrize("secretive", ["battle", "blitzkrieg"])
def test_raw_observations_show_no_secrets(secretive, make):
    env = make(secretive, None, raw=True)
    env.reset(seed=1)
    for step in range(60):
        observations = env.sample_many(4, seed=step).observations()
        for i in range(4):
            np.testing.assert_equal({key: rows[i] for key, rows in observations.items()}, env.observation())
        play(env, step, 1)


def test_the_parts_of_the_score_explain_the_result(wargame, make):
    env, explained = make(wargame, "scripted", "random"), 0
    for seed in range(200):
        if seed >= 12 and explained > 0:
            break
        observation, first = env.reset(seed=seed)
        assert first["losses"] == first["opponent_losses"] == 0
        info = first
        while "reason" not in info:
            lost = info["losses"]
            observation, reward, *_, info = env.step(env.evaluate()[0].argmax() if observation["menu"].any() else 0)
            assert info["losses"] >= lost
        assert info["losses"] + info["opponent_losses"] > 0
        part = {"objectives": "objectives", "points": "points", "victory points": "points"}.get(info["reason"])
        if part:
            explained += 1
            assert np.sign(info[part] - info[f"opponent_{part}"]) == reward
        elif info["reason"] == "wiped out":
            # The side that is wiped out may have destroyed more, as its empty vehicles survive.
            explained += 1
            assert (info["points"], info["opponent_points"]) == (info["opponent_losses"], info["losses"])
            assert reward == 0 or info["points" if reward > 0 else "opponent_points"] > 0
    assert explained > 0


def test_each_of_two_seats_has_its_own_score(make):
    env = make("battle", kind=sandtable.AECEnv)
    env.reset(seed=1)
    while not env.infos["player_0"]["losses"]:
        env.step(env.evaluate()[0].argmax())
    assert (
        env.infos["player_0"]["losses"] == env.infos["player_1"]["opponent_losses"] == env.infos["player_1"]["points"]
    )
