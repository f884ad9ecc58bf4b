"""The two-seat environment, in PettingZoo's agent-environment cycle."""

import importlib
import importlib.util
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self, Unpack

from gymnasium import spaces
from gymnasium.error import ResetNeeded

from ._actions import Action
from ._episodes import RENDER_MODES, Episode, Episodes, Options, Snapshot, render
from ._layout import SCORE_PARTS, Observation, Timesteps

# The class below needs nothing of PettingZoo, whose wrappers and tests only ask that it be of their type.
if TYPE_CHECKING or importlib.util.find_spec("pettingzoo") is None:

    class _Base: ...

else:
    _Base = importlib.import_module("pettingzoo").AECEnv


def _for_seat(seat: int, info: dict[str, Any]) -> dict[str, Any]:
    """Return the deciding seat's info as one of the two seats has it."""
    own = info | {"seat": seat}
    if seat != info["seat"] and "points" in info:
        for name, swapped in zip(SCORE_PARTS, SCORE_PARTS[3:] + SCORE_PARTS[:3], strict=True):
            own[name] = info[swapped]
    return own


class AECEnv(Episode, _Base):
    """Both seats of a game, as the agents "player_0" and "player_1". An agent may be selected many times in a row."""

    agent_selection: str
    rewards: dict[str, float]
    _cumulative_rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, Any]]

    def __init__(self, game: str, **options: Unpack[Options]) -> None:
        super().__init__(Episodes(game, None, 0, options))
        name = f"sandtable_{self._layout.game}_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "render_fps": 4, "is_parallelizable": False}
        self.render_mode = options.get("render_mode")
        self.possible_agents = ["player_0", "player_1"]
        self.observation_spaces = {agent: self._layout.space() for agent in self.possible_agents}
        numeric = options.get("numeric_actions")
        self.action_spaces = {agent: self._layout.action_space(numeric) for agent in self.possible_agents}
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's observation space."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's action space."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the first episode of a seed or, without one, the next."""
        self._show(self._episodes.reset([seed]))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, from any environment of the same scenario."""
        self._show(self._episodes.advance("restore", snapshot=snapshot))

    def step(self, action: Action | None) -> None:
        """Act for the selected agent. Once the game is over, each agent steps with None and leaves."""
        if not self.agents:
            raise ResetNeeded("no episode is going on: call reset")
        over = bool(self._now.endings)
        if over != (action is None):
            raise ValueError("an agent steps with None once the game is over, and only then")
        if action is not None:
            self._show(self._episodes.step([action]))
            return
        self.agents.remove(self.agent_selection)
        for table in self._cumulative_rewards, self.terminations, self.truncations, self.infos:
            del table[self.agent_selection]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def _show(self, now: Timesteps) -> None:
        self._now = now
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[now.seats[0]]
        reward, terminated, truncated = now.outcome()
        self.rewards = {agent: reward if agent == self.agent_selection else 0 - reward for agent in self.agents}
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        info = self._episodes.info(now)
        self.infos = {agent: _for_seat(seat, info) for seat, agent in enumerate(self.agents)}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """Return the position for the agent that decides. The other, which has no menu, gets only padding."""
        if self.possible_agents.index(agent) != self._now.seats[0]:
            return self._layout.blank()
        return {key: array.copy() for key, array in self._now.first().items()}

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """Return the selected agent's observation, reward, termination, truncation and info."""
        agent = self.agent_selection
        ended = self.terminations[agent], self.truncations[agent]
        return self.observe(agent) if observe else None, self._cumulative_rewards[agent], *ended, self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """Yield the selected agent, until both have left."""
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    @property
    def num_agents(self) -> int:
        """The number of agents that have not left."""
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        """The number of seats."""
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> Self:
        """The environment itself."""
        return self

    def render(self) -> Any:
        """Return or print the position, as `render_mode` says."""
        return render(self, self.render_mode)

    def close(self) -> None:
        """End the engine."""
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
