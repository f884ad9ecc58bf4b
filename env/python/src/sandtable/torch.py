"""The shipped network as a PyTorch module, which reads and writes the model files of docs/models.md."""

import contextlib
import math
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import safetensors.torch
import torch
from torch import Tensor, nn

from ._engine import Engine, StrPath
from ._episodes import Episodes
from ._models import model_shapes, save_model

__all__ = ["Heads", "Network"]

_NO_CHANCE = -1e9
_POOL_DIVISOR = 8


class Heads(NamedTuple):
    """A network's outputs for a batch. A loss on a value should start from its log-odds."""

    logits: Tensor
    """One for each menu entry, and far below the rest for padding."""
    odds: Tensor
    """The log-odds of each position's value."""
    entry_odds: Tensor
    """The log-odds of each menu entry's value. Without ``entry_values`` they are all the position's."""


class Network(nn.Module):
    """A new network for a game, with layers of some widths, which are multiples of 16.

    It takes a batch of observations, as arrays or as tensors on any device.
    """

    def __init__(
        self,
        game: str,
        entity: int = 32,
        trunk: int = 64,
        entry: int = 32,
        *,
        entry_values: bool = False,
        binary: StrPath | None = None,
    ) -> None:
        super().__init__()
        episodes = Episodes(game, None, 0, {"binary": binary})
        episodes.engine.close()
        self.game, self.features, self._binary = episodes.layout.game, episodes.layout.features, binary
        for width in (trunk, entry, entity) if self.features.entities else (trunk, entry):
            if width % 16 or not 16 <= width <= 2048:
                raise ValueError(f"a layer's width must be a multiple of 16, from 16 to 2048, not {width}")
        shapes = model_shapes(self.features, entity, trunk, entry, entry_values)
        self.weights = nn.ParameterDict({_key(name): _initial(name, shapes) for name in shapes})
        """The file's tensors, each with an underscore for the dot in its name."""

    @classmethod
    def load(cls, source: StrPath, *, binary: StrPath | None = None) -> Self:
        """Return the network of a ``.safetensors`` file, or the one that a game of that name ships.

        It reads all of the game's features: those that the file lacks have weights of zero.
        """
        with contextlib.closing(Engine(binary)) as engine:
            about, file = engine.call("read model", text=os.fspath(source))
        with torch.random.fork_rng(devices=[]):
            network = cls(about["game"], **about["shape"], binary=binary)
        network.weights.load_state_dict({_key(name): tensor for name, tensor in safetensors.torch.load(file).items()})
        return network

    def save(self, path: StrPath, provenance: Mapping[str, str] | None = None) -> None:
        """Write a file that plays as ``neural:model=FILE``, as `sandtable.save_model` does."""
        weights = {key.replace("_", "."): tensor.detach().float().cpu().numpy() for key, tensor in self.weights.items()}
        save_model(path, self.game, weights, features=self.features, provenance=provenance, binary=self._binary)

    def forward(self, observations: Mapping[str, Any]) -> tuple[Tensor, Tensor]:
        """Return the logits, and the values from 0 to 1."""
        heads = self.heads(observations)
        return heads.logits, heads.odds.sigmoid()

    def evaluate(self, observations: Mapping[str, Any]) -> tuple[Tensor, Tensor]:
        """Return the same without gradients, for `sandtable.SelfPlay` and `sandtable.serve_network`."""
        with torch.no_grad():
            return self.forward(observations)

    def heads(self, observations: Mapping[str, Any]) -> Heads:
        """Return all that the network says."""
        w, like = dict(self.weights.items()), self.weights["value_bias"]

        def array(key: str) -> Tensor:
            tensor = torch.as_tensor(observations[key], device=like.device)
            return tensor.to(like.dtype) if tensor.is_floating_point() else tensor

        real = array("action_mask") > 0
        # Most of a menu is padding, so only its real rows go through the layers.
        rows = position, _ = real.nonzero(as_tuple=True)
        menu = array("menu")[rows]
        trunk, entry = w["trunk1_bias"].expand(len(real), -1), menu @ w["entry1_menu"] + w["entry1_bias"]
        if self.features.globals:
            trunk = trunk + array("globals") @ w["trunk1_globals"]
        if self.features.entities:
            links = array("menu_links")[rows].long()
            embedded, pooled = _embed(w, array("entities"), array("entity_mask") > 0)
            actors, targets = embedded[position[:, None], links].unbind(1)
            acted = like.new_zeros(len(real)).index_add(0, position, (links[:, 0] >= 0).to(like.dtype))
            actor = like.new_zeros(len(real), actors.shape[1]).index_add(0, position, actors)
            trunk = trunk + pooled @ w["trunk1_pooled"] + actor / acted.clamp(min=1)[:, None] @ w["trunk1_actor"]
            entry = entry + actors @ w["entry1_actor"] + targets @ w["entry1_target"]
        trunk = (trunk.relu() @ w["trunk2_weight"] + w["trunk2_bias"]).relu()
        entry = (entry + (trunk @ w["entry1_trunk"])[position]).relu()
        entry = (entry @ w["entry2_weight"] + w["entry2_bias"]).relu()

        def head(name: str, padding: float) -> Tensor:
            scores: Tensor = entry @ w[f"{name}_weight"] + menu @ w[f"{name}_menu"]
            return scores.new_full(real.shape, max(padding, torch.finfo(scores.dtype).min)).index_put(rows, scores)

        logits, odds = head("policy", _NO_CHANCE), trunk @ w["value_weight"] + w["value_bias"]
        if "advantage_weight" not in w:
            return Heads(logits, odds, odds[:, None].expand_as(logits))
        entry_odds = odds[:, None] + head("advantage", 0)
        # A loss on the value should not move the policy.
        return Heads(logits, (logits.detach().softmax(1) * entry_odds).sum(1), entry_odds)


def _embed(w: dict[str, Tensor], entities: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
    """Return a row for each entity, with one of zeros at the end for a link of -1, and the three sides' pools."""
    rows = position, _ = present.nonzero(as_tuple=True)
    real = entities[rows]
    hidden = ((real @ w["entity1_weight"] + w["entity1_bias"]).relu() @ w["entity2_weight"] + w["entity2_bias"]).relu()
    count, most, width = *present.shape, hidden.shape[1]
    group = 3 * position + (real[:, 0] < 0) + 2 * (real[:, 0] == 0)
    pools = hidden.new_zeros(3 * count, width)
    sums = pools.index_add(0, group, hidden) / _POOL_DIVISOR
    maxima = pools.scatter_reduce(0, group[:, None].expand_as(hidden), hidden, "amax")
    embedded = hidden.new_zeros(count, most + 1, width).index_put(rows, hidden)
    return embedded, torch.cat([sums, maxima], 1).view(count, -1)


def _key(name: str) -> str:
    return name.replace(".", "_")


def _initial(name: str, shapes: Mapping[str, tuple[int, ...]]) -> nn.Parameter:
    """Return He's random weights for a matrix, and zeros for a vector, so that a new policy is even."""
    if len(shapes[name]) == 1:
        return nn.Parameter(torch.zeros(shapes[name]))
    layer = name.partition(".")[0] + "."
    inputs = sum(shape[0] for other, shape in shapes.items() if other.startswith(layer) and len(shape) == 2)
    return nn.Parameter(torch.randn(shapes[name]) * math.sqrt(2 / inputs))
