"""Stable-Baselines3: an adapter for a vector environment, and a policy that scores the menu's rows.

>>> model = PPO(MenuPolicy, VecEnv(sandtable.VectorEnv("battle", 64))).learn(100_000)  # doctest: +SKIP
"""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import torch
from gymnasium import Wrapper, spaces
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.policies import MultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
from torch import Tensor, nn

from ._gymnasium import VectorEnv
from ._layout import Observation

__all__ = ["MenuPolicy", "VecEnv"]

_NO_CHANCE = -1e9


class VecEnv(vec_env.VecEnv):
    """A `sandtable.VectorEnv` as Stable-Baselines3 wants it: an episode's last step already starts the next.

    The info of that step has ``terminal_observation``, and ``episode`` as a monitor would give it. Arrays without
    elements, such as the entities of Pig, are left out of observations.
    """

    def __init__(self, envs: VectorEnv) -> None:
        if not isinstance(envs, VectorEnv):
            raise TypeError(f"VecEnv takes a sandtable.VectorEnv, not a {type(envs).__name__}")
        self.envs = envs
        self._lengths = np.zeros(envs.num_envs, np.int64)
        boxes = cast(spaces.Dict, envs.single_observation_space)
        self._keys = [key for key, box in boxes.items() if all(box.shape or ())]
        super().__init__(envs.num_envs, spaces.Dict({key: boxes[key] for key in self._keys}), envs.single_action_space)

    def _kept(self, observations: Observation) -> Observation:
        return {key: observations[key] for key in self._keys}

    def reset(self) -> Observation:
        """Start an episode in each environment, with the seeds that `seed` has set."""
        observations, infos = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        self._lengths[:], self.reset_infos = 0, self._split(infos)
        return self._kept(observations)

    def _split(self, infos: dict[str, Any]) -> list[dict[str, Any]]:
        each: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for name in [name for name in infos if not name.startswith("_")]:
            for info, value, given in zip(each, infos[name].tolist(), infos[f"_{name}"].tolist(), strict=True):
                if given:
                    info[name] = value
        return each

    def step_async(self, actions: NDArray[Any]) -> None:
        """Note the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Take the actions, and reset the environments whose episodes end."""
        observations, rewards, terminated, truncated, figures = self.envs.step(self._actions)
        infos, over = self._split(figures), terminated | truncated
        self._lengths += 1
        for i in np.flatnonzero(over):
            infos[i]["terminal_observation"] = {key: observations[key][i].copy() for key in self._keys}
            infos[i]["TimeLimit.truncated"] = bool(truncated[i] and not terminated[i])
            infos[i]["episode"] = {"r": float(rewards[i]), "l": int(self._lengths[i])}
        if over.any():
            observations, _ = self.envs.reset(options={"reset_mask": over})
            self._lengths[over] = 0
        return self._kept(observations), rewards.astype(np.float32), over, infos

    def close(self) -> None:
        """End the engine."""
        self.envs.close()

    def get_images(self) -> Sequence[NDArray[np.uint8]]:
        """Return a picture of each environment."""
        return [self.envs.position(i).picture() for i in range(self.num_envs)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Return an attribute of the vector, once for each environment."""
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Set an attribute of the vector, which all the environments share."""
        setattr(self.envs, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """Call ``action_masks``, or a method of each environment's `Position`."""
        if method_name == "action_masks":
            return list(self.envs.action_masks()[list(self._get_indices(indices))])
        return [getattr(self.envs.position(i), method_name)(*args, **kwargs) for i in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """Return that no environment has a wrapper of its own."""
        return [False for _ in self._get_indices(indices)]


def _layers(inputs: int, width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())


class _RowScorer(BaseFeaturesExtractor):
    """Gives each position's logits, followed by the layer that its value is read from."""

    def __init__(self, observation_space: spaces.Dict, width: int) -> None:
        shapes = {key: box.shape or () for key, box in observation_space.items()}
        super().__init__(observation_space, shapes["menu"][0] + width)
        entity_features, menu_features = shapes.get("entities", (0, 0))[1], shapes["menu"][1]
        self.entity = _layers(entity_features, width) if entity_features else None
        self.trunk = _layers(shapes["globals"][0] + (2 * width if entity_features else 0), width)
        self.entry = _layers(menu_features + width + (2 * width if entity_features else 0), width)
        self.logit = nn.Linear(width + menu_features, 1)
        nn.init.zeros_(self.logit.weight)

    def forward(self, observations: dict[str, Tensor]) -> Tensor:
        real = observations["action_mask"] > 0
        position = real.nonzero()[:, 0]
        whole, rows, linked = [observations["globals"]], observations["menu"][real], []
        if self.entity is not None:
            entities, present = observations["entities"], observations["entity_mask"] > 0
            # The last row stays zero, for the links that are -1.
            embedded = entities.new_zeros(len(real), present.shape[1] + 1, self.features_dim - real.shape[1])
            embedded[:, :-1][present] = self.entity(entities[present])
            sides = torch.stack([entities[..., 0] > 0, entities[..., 0] < 0], 1).to(embedded.dtype)
            whole.append((sides / sides.sum(2, keepdim=True).clamp(min=1) @ embedded[:, :-1]).flatten(1))
            linked.append(embedded[position[:, None], observations["menu_links"][real].long()].flatten(1))
        trunk = self.trunk(torch.cat(whole, 1))
        hidden = self.entry(torch.cat([rows, trunk[position], *linked], 1))
        logits = trunk.new_full(real.shape, _NO_CHANCE)
        logits[real] = self.logit(torch.cat([hidden, rows], 1))[:, 0]
        return torch.cat([logits, trunk], 1)


class _Halves(nn.Module):
    """Parts a `_RowScorer`'s output into the actor's and the critic's."""

    def __init__(self, entries: int, width: int) -> None:
        super().__init__()
        self.latent_dim_pi, self.latent_dim_vf = entries, width

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(features), self.forward_critic(features)

    def forward_actor(self, features: Tensor) -> Tensor:
        return features[:, : self.latent_dim_pi]

    def forward_critic(self, features: Tensor) -> Tensor:
        return features[:, self.latent_dim_pi :]


class MenuPolicy(MultiInputActorCriticPolicy):
    """A policy for PPO and A2C that scores each menu row with one small network, and never picks padding.

    ``policy_kwargs={"width": 64}`` sets the width of its layers.
    """

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = 64,
        **kwargs: Any,
    ) -> None:
        if not isinstance(action_space, spaces.Discrete):
            raise ValueError("MenuPolicy chooses from the menu, and so does not go with numeric_actions")
        self._entries, self._width = int(action_space.n), width
        kwargs |= {"features_extractor_class": _RowScorer, "features_extractor_kwargs": {"width": width}}
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.mlp_extractor = _Halves(self._entries, self._width)  # type: ignore[assignment]
        self.action_net, self.value_net = nn.Identity(), nn.Linear(self._width, 1)
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return super()._get_constructor_parameters() | {"width": self._width}
