import json
import sys

import numpy as np
import pytest
from conftest import DOCS, play, run

import sandtable

torch = pytest.importorskip("torch")

from sandtable.torch import Network  # noqa: E402

FIRST_RELEASE = DOCS.parent / "cmd/testdata/release/1"


def assert_agrees_with_go(network, env, path):
    """Compare the two on one batch of positions from all through a game."""
    env.reset(seed=1)
    observations, answers = [], []
    while env.menu():
        observations.append(env.observation())
        answers.append(env.evaluate(path))
        play(env, len(answers), 3)
    logits, values = network.evaluate({key: np.stack([o[key] for o in observations]) for key in observations[0]})
    for own_logits, value, (go_logits, go_value) in zip(logits, values, answers, strict=True):
        np.testing.assert_allclose([*own_logits[: len(go_logits)], value], [*go_logits, go_value], rtol=0, atol=1e-4)
        assert not own_logits.softmax(0)[len(go_logits) :].any()


def test_the_shipped_networks_agree_with_go(game, make):
    assert_agrees_with_go(Network.load(game), make(game, None), None)


@pytest.mark.parametrize("release", [folder.name for folder in sorted(FIRST_RELEASE.parent.glob("[0-9]*"))])
@pytest.mark.parametrize("file", ["battle.safetensors", "run/model.safetensors"])
def test_each_releases_models_agree_with_go(release, file, make):
    path = FIRST_RELEASE.parent / release / file
    network = Network.load(path)
    assert_agrees_with_go(network, make(network.game, None), path)


@pytest.mark.parametrize(("name", "entry_values"), [("battle", True), ("battle", False), ("pig", True)])
def test_a_network_learns_in_pytorch_and_plays_in_go(name, entry_values, make, tmp_path):
    torch.manual_seed(1)
    network, path = Network(name, 16, 32, 16, entry_values=entry_values), tmp_path / "model.safetensors"
    batch = next(make(name, network.evaluate, 2, 4, 1, kind=sandtable.SelfPlay, batch_size=100))
    optimiser, losses = torch.optim.Adam(network.parameters(), 0.003), []
    for _ in range(20):
        heads = network.heads(batch)
        loss = torch.nn.functional.cross_entropy(heads.logits, torch.from_numpy(batch["action"]))
        loss = loss + torch.nn.functional.binary_cross_entropy_with_logits(heads.odds, torch.from_numpy(batch["value"]))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    assert losses[-1] < losses[0]
    assert all(weight.grad.any() for weight in network.parameters())
    network.save(path, {"by": "a test"})
    assert_agrees_with_go(network, make(name, None), path)
    torch.testing.assert_close(Network.load(path).state_dict(), network.state_dict(), rtol=0, atol=0)


def test_what_cannot_be_a_network_is_refused(tmp_path):
    (tmp_path / "cut.safetensors").write_bytes((FIRST_RELEASE / "battle.safetensors").read_bytes()[:-9])
    for source, words in (tmp_path / "cut.safetensors", "cut short"), ("chess", "unknown game"):
        with pytest.raises(ValueError, match=words):
            Network.load(source)
    with pytest.raises(ValueError, match="multiple of 16"):
        Network("pig", trunk=20)


def test_the_shipped_network_as_a_bot_decides_as_neural_does(make, tmp_path):
    code = "import sandtable, sandtable.torch\nsandtable.serve_network(sandtable.torch.Network.load('connect4'), 32)"
    (tmp_path / "bot.py").write_text(code)
    played = []
    for i, agent in enumerate((f"exec:{sys.executable} {tmp_path / 'bot.py'}", "neural:sims=32")):
        options = "--games", 6, "--seed", 1, "--workers", 1, "--clock", "5m", "--records", tmp_path / str(i)
        run("match", "connect4", agent, "neural:sims=0", *options)
        records = [json.loads(file.read_text()) for file in sorted((tmp_path / str(i)).iterdir())]
        played.append([[entry["action"] for entry in record["entries"]] for record in records])
    # A near tie may fall the other way, by the last bits of a logit.
    assert sum(ours == theirs for ours, theirs in zip(*played, strict=True)) >= 5
