import dataclasses
import json
import subprocess

import numpy as np
import pytest
from conftest import code_blocks, play, run
from safetensors.numpy import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import sandtable


def forward(weights, observation):
    """Run the forward pass that the manual prints."""
    names = {}
    exec(next(code for language, code in code_blocks("models.md") if language == "python"), names)
    entities, entries = observation["entity_mask"] > 0, observation["action_mask"] > 0
    rows = observation["entities"][entities], observation["menu"][entries], observation["menu_links"][entries]
    return names["forward"](weights, observation["globals"], *rows)


def random_weights(features):
    rng, shapes = np.random.default_rng(0), sandtable.model_shapes(features, 16, 48, 32)
    return {name: rng.normal(0, 0.7 / np.sqrt(shape[0]), shape) for name, shape in shapes.items()}


def assert_agrees_with_go(env, weights, path):
    env.reset(seed=1)
    while env.menu():
        logits, value = forward(weights, env.observation())
        go_logits, go_value = env.evaluate(path)
        np.testing.assert_allclose([*go_logits, go_value], [*logits, value], rtol=0, atol=1e-4)
        play(env, len(logits), 5)


def test_the_manuals_forward_pass_is_gos(game, make, tmp_path):
    env = make(game, "random")
    weights = random_weights(env.features)
    sandtable.save_model(tmp_path / "model.safetensors", game, weights)
    assert_agrees_with_go(env, weights, tmp_path / "model.safetensors")


def test_weights_from_python_play_as_neural(make, tmp_path):
    both, path = make("battle", None), tmp_path / "model.safetensors"
    weights = random_weights(both.features)
    sandtable.save_model(path, "battle", weights, provenance={"by": "a test"})
    run("match", "battle", *[f"neural:sims=0,model={path}"] * 2, "--games", 2, "--seed", 4, "--records", tmp_path)
    both.reset(seed=4)
    recorded = json.loads((tmp_path / "game-000001.json").read_text())["entries"]
    while both.menu():
        # Entries that are alike may differ in their last bits, by the library that multiplies.
        logits, played = (
            forward(weights, both.observation())[0],
            recorded[len(both.record()["entries"] or ())]["action"],
        )
        assert logits[both.menu().index(played)] > logits.max() - 1e-4
        both.step(played)
    assert both.record()["entries"] == recorded


def test_bad_models_are_refused_with_the_reason(make, tmp_path):
    features, path = make("pig").features, tmp_path / "model.safetensors"
    weights = random_weights(features)
    sandtable.save_model(path, "pig", weights)
    good = path.read_bytes()
    with pytest.raises(ValueError, match='plays "pig", not "connect4"'):
        make("connect4", f"neural:model={path}")
    for change, reason in (
        ({"value.bias": [np.nan]}, "finite"),
        ({"entry1.trunk": weights["entry1.trunk"].T}, "entry1.trunk"),
        ({"extra": [1]}, "no place"),
    ):
        with pytest.raises(ValueError, match=reason):
            sandtable.save_model(path, "pig", weights | change)
    renamed = dataclasses.replace(features, globals=("luck", *features.globals[1:]))
    with pytest.raises(ValueError, match="luck"):
        sandtable.save_model(path, "pig", weights, features=renamed)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], good)
    path.write_bytes(good[:-10])
    with pytest.raises(ValueError, match="cut short"):
        make("pig", f"neural:model={path}")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A run that was stopped once and went on."""
    folder = tmp_path_factory.mktemp("run")
    for games in 600, 1200:
        subprocess.run(["sandtable", "train", "pig", "--out", folder, "--seed", "1", "--games", str(games)], check=True)
    return folder


def test_a_trained_model_runs_in_numpy(make, trained):
    path = trained / "model.safetensors"
    assert_agrees_with_go(make("pig"), load_file(path), path)


def test_tensorboard_reads_the_log(trained):
    log = EventAccumulator(str(trained)).Reload()
    tags = log.Tags()["scalars"]
    assert {tag.split("/")[0] for tag in tags} >= {"learning", "rating"}
    metrics = [json.loads(line) for line in (trained / "metrics.jsonl").read_text().splitlines()]
    logged = {line["games"]: line["entropy"] for line in metrics if "entropy" in line}
    assert len(logged) > 1
    assert {event.step: event.value for event in log.Scalars("learning/entropy")} == pytest.approx(logged, rel=1e-4)
