"""The Gymnasium environments."""

import copy
from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, Unpack

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._actions import Action, Actions, encode_seed
from ._episodes import RENDER_MODES, Episode, Episodes, Opponent, Options, Seat, Snapshot, render
from ._layout import Features, Observation, RawFeatures, Timesteps
from ._position import States

Info = dict[str, Any]


class Env(Episode, gymnasium.Env[Observation, Action]):
    """One seat of a game, against an agent.

    With ``opponent=None`` the caller plays both seats: ``info["seat"]`` says whose the observation is, and a step's
    reward is that of the seat that took it.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: str, opponent: Opponent = "scripted", seat: Seat = 0, **options: Unpack[Options]) -> None:
        super().__init__(Episodes(game, opponent, seat, options))
        self._mask: NDArray[np.bool_] | None = None
        self.render_mode = options.get("render_mode")
        self.observation_space = self._layout.space()
        self.action_space = self._layout.action_space(options.get("numeric_actions"))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start the first episode of a seed or, without one, the next."""
        super().reset(seed=seed)
        return self._show(self._episodes.reset([seed]))

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        """Take a menu entry or any legal action's text, and play on to the caller's next real choice."""
        now = self._episodes.step([action])
        observation, info = self._show(now)
        return observation, *now.outcome(), info

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        """Go back to a snapshot, from any environment of the same scenario."""
        return self._show(self._episodes.advance("restore", snapshot=snapshot))

    def _show(self, now: Timesteps) -> tuple[Observation, Info]:
        observation = now.first()
        self._mask = observation["action_mask"] > 0
        if self.render_mode == "human":
            self.render()
        return observation, self._episodes.info(now)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which entries may be taken. MaskablePPO calls this."""
        if self._mask is None:
            raise gymnasium.error.ResetNeeded("there is no mask before the first reset")
        return self._mask.copy()

    def render(self) -> Any:
        """Return or print the position, as `render_mode` says."""
        return render(self, self.render_mode)

    def close(self) -> None:
        """End the engine."""
        self._engine.close()


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Many environments in one engine, which steps them on `workers` threads.

    It resets in Gymnasium's next-step mode, and gives exactly what a `SyncVectorEnv` of `Env` would.
    """

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        opponent: Opponent = "scripted",
        seat: Seat = 0,
        workers: int | None = None,
        max_episode_steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        # Gymnasium closes an environment when it is collected, though its making failed.
        self.closed = True
        # As in gymnasium.make, -1 is no limit.
        max_steps = None if max_episode_steps == -1 else max_episode_steps
        self._episodes = Episodes(game, opponent, seat, options, num_envs, workers, max_steps)
        self.closed = False
        self._masks: NDArray[np.bool_] | None = None
        self.num_envs = self._episodes.count
        self.render_mode = options.get("render_mode")
        self.single_observation_space = self._episodes.layout.space()
        self.single_action_space = self._episodes.layout.action_space(options.get("numeric_actions"))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def features(self) -> Features:
        """The names of the observation's columns."""
        return self._episodes.layout.features

    @property
    def raw_features(self) -> RawFeatures | None:
        """With ``raw=True``, the names of the models' columns, the terrain's planes and the verbs."""
        return self._episodes.layout.raw

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Reset all environments, or those in ``options["reset_mask"]``. Given one seed, the ith gets seed + i."""
        seeds: Sequence[SupportsIndex | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = seed
        chosen = np.array((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if chosen.shape != (self.num_envs,) or len(seeds) != self.num_envs:
            raise ValueError(f"the seeds and the reset mask need one element for each of {self.num_envs} environments")
        now = self._episodes.reset(seeds, chosen.tolist())
        return now.observations, self._show(now, chosen)

    def step(
        self, actions: Actions
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Take a menu entry or an action's text in each environment. If one is illegal, none is taken."""
        now = self._episodes.step(actions, auto=True)
        infos = self._show(now, np.ones(self.num_envs, np.bool_))
        return now.observations, *now.outcomes(), infos

    def _show(self, now: Timesteps, changed: NDArray[np.bool_]) -> Info:
        self._masks = now.observations["action_mask"] > 0
        infos: Info = {}
        for name, figures in self._episodes.infos(now).items():
            infos[name], infos[f"_{name}"] = figures * changed, changed.copy()
        for index, ending in now.endings.items():
            if changed[index]:
                infos = self._add_info(infos, {"reason": ending["reason"]}, index)
        if self.render_mode == "human":
            self.render()
        return infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which entries may be taken, with a row for each environment."""
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("there are no masks before the first reset")
        return self._masks.copy()

    def position(self, index: int) -> Episode:
        """Return a handle on one environment's position, which moves on as that is stepped."""
        return Episode(self._episodes, range(self.num_envs)[index])

    def sample(self, seed: SupportsIndex | None = None) -> States:
        """Return a batch with a state for each environment, as `Position.sample` gives one."""
        engine = self._episodes.engine
        return States(engine, self._episodes.layout, engine.call("sample each", seed=encode_seed(seed)))

    def render(self) -> tuple[Any, ...]:
        """Render each environment."""
        return tuple(render(self.position(index), self.render_mode) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """End the engine."""
        self._episodes.engine.close()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
