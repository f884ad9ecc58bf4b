"""What the three kinds of environment share."""

import contextlib
import copy
import operator
import os
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Literal, NewType, Self, SupportsIndex, TypedDict, cast

from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._actions import Actions, count_of, encode_actions, encode_seed
from ._engine import Engine, StrPath
from ._layout import SCORE_PARTS, Layout, Observation, Timesteps
from ._position import Position

Seat = Literal[0, 1, "random"]

Opponent = str | Callable[[Observation], Any] | None
"""An agent's spec, a function that returns an action for an observation, or None to play both seats."""

Snapshot = NewType("Snapshot", dict[str, Any])
"""An episode so far. It can be pickled or written as JSON, and its fields are private."""

RENDER_MODES = ["ansi", "human", "rgb_array"]
MAX_ENVS = 65_536
RASTER = 48, 48
MAX_RASTER = 1024


class Options(TypedDict, total=False):
    """The keyword arguments that every environment takes."""

    scenario: StrPath | None
    """A built-in scenario's name, or a file."""
    armies: Sequence[StrPath] | None
    """Each seat's army, by name or file, in place of the scenario's."""
    max_entities: int | None
    """The rows to which entities are padded; by default, the most that the scenario can have."""
    max_menu: int | None
    """The same for the menu, and so the size of the action space."""
    raw: bool
    """Whether observations also have each model's place and card, and the terrain."""
    raster: tuple[int, int] | None
    """The rows and columns of that terrain; by default 48 of each."""
    max_models: int | None
    """The rows to which those models are padded."""
    numeric_actions: bool
    """Whether the action space is a unit, a verb, a point and a facing. It makes observations raw."""
    batch_opponent: bool
    """Whether an opponent's function takes a batch of observations, and returns an action for each."""
    on_illegal: Literal["raise", "first"]
    """Whether an illegal action raises, which is the default, or plays the first menu entry."""
    render_mode: str | None
    """One of "ansi", "human" and "rgb_array"."""
    clock: str | None
    """The clock of an opponent that is an outside bot, such as "10s+100ms"."""
    binary: StrPath | None
    """The engine; by default $SANDTABLE_BINARY, or else `sandtable` on PATH."""


class Episodes:
    """An engine with some environments open in it. A copy is a new engine, in which their episodes are restored."""

    def __init__(
        self,
        game: str,
        opponent: Opponent,
        seat: Seat,
        options: Options,
        count: int = 1,
        workers: int | None = None,
        max_steps: int | None = None,
    ) -> None:
        _check(opponent, seat, options)
        if max_steps is not None and max_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_steps}")
        self._arguments = game, opponent, seat, options, count, workers, max_steps
        if not 1 <= count <= MAX_ENVS:
            raise ValueError(f"num_envs must be from 1 to {MAX_ENVS}, not {count}")
        if workers is not None and workers < 1:
            raise ValueError(f"workers must be at least 1, not {workers}")
        self.count, self._opponent, self._options = operator.index(count), opponent, options
        scenario = options.get("scenario") or ""
        request = {
            "game": os.fspath(game),
            "scenario": scenario if isinstance(scenario, str) else os.path.abspath(scenario),  # noqa: PTH100
            "armies": [os.fspath(army) for army in options.get("armies") or ()],
            "opponent": None if callable(opponent) else opponent,
            "function": callable(opponent),
            "raster": raster_of(options),
            "clock": str(options.get("clock") or ""),
            "seat": -1 if seat == "random" else int(seat),
            "first": options.get("on_illegal") == "first",
            "envs": self.count,
            "workers": int(workers or 0),
            "max_steps": operator.index(max_steps or 0),
        }
        self.engine = Engine(options.get("binary"))
        try:
            if count > 1:
                self.engine.widen_pipe()
            reply, _ = self.engine.call("open", options=request)
            self.layout = Layout.of(reply).widen(options)
            for warning in reply["warnings"] or ():
                warnings.warn(warning, stacklevel=3)
        except BaseException:
            self.engine.close()
            raise

    def reset(self, seeds: Sequence[SupportsIndex | None], chosen: Sequence[bool] | None = None) -> Timesteps:
        """Start an episode in the chosen environments: the first of its seed or, without one, the next."""
        starts = [{"seed": encode_seed(seed)} if chosen is None or chosen[i] else None for i, seed in enumerate(seeds)]
        return self.advance("reset", starts=starts)

    def step(self, actions: Actions, auto: bool = False) -> Timesteps:
        """Take an action in each environment. With auto, one whose episode is over starts the next instead."""
        return self.advance("step", actions=encode_actions(actions, self.layout), auto=auto)

    def advance(self, op: str, **fields: Any) -> Timesteps:
        """Make a request that timesteps answer. A forfeit warns, lest a broken opponent pass for a weak one."""
        reply = self.engine.call(op, **fields)
        with self.engine.stopped_by_failure("the opponent's function"):
            while reply[0]["asks"]:
                reply = self.engine.call("respond", actions=self._ask_opponent(self.layout.unpack(*reply)))
        now = self.layout.unpack(*reply)
        for ending in now.endings.values():
            if fault := ending.get("forfeit"):
                said = f"the opponent forfeits ({fault['kind']}): {fault['detail']}\n{fault.get('stderr', '')}"
                warnings.warn(said.strip(), RuntimeWarning, stacklevel=4)
        return now

    def _ask_opponent(self, theirs: Timesteps) -> list[Any]:
        choose, count = cast(Callable[[Observation], Any], self._opponent), len(theirs.figures)
        if self._options.get("batch_opponent"):
            chosen = choose(theirs.observations)
        else:
            chosen = [choose(theirs.at(index)) for index in range(count)]
        try:
            actions = encode_actions(chosen, self.layout)
        except TypeError as error:
            said = f"the opponent's function must return a menu index, an action's text or a numeric action: {error}"
            raise TypeError(said) from None
        if len(actions) != count:
            raise ValueError(f"the opponent's function returns {len(actions)} actions for {count} observations")
        return actions

    def infos(self, now: Timesteps) -> dict[str, NDArray[Any]]:
        """Return the figures that every info has, each for all the environments."""
        names = "seat", "decisions", *(SCORE_PARTS if self.layout.scored else ())
        infos = {name: now.figure(name) for name in names}
        if self.layout.raw is not None and self._options.get("on_illegal") == "first":
            infos["refused"] = now.figure("refused", bool)
        return infos

    def info(self, now: Timesteps) -> dict[str, Any]:
        """Return the info of a single environment."""
        info = {name: figures.item(0) for name, figures in self.infos(now).items()}
        if now.endings:
            info["reason"] = now.endings[0]["reason"]
        return info

    def __reduce__(self) -> tuple[Any, ...]:
        snapshots: dict[int, Snapshot] = {}
        for index in range(self.count):
            with contextlib.suppress(ResetNeeded):
                snapshots[index] = self.engine.call("snapshot", env=index)[0]
        return Episodes, self._arguments, snapshots

    def __setstate__(self, snapshots: dict[int, Snapshot]) -> None:
        for index, snapshot in snapshots.items():
            self.engine.call("restore", env=index, snapshot=snapshot)


def raster_of(options: Options) -> list[int] | None:
    """Return the rows and columns of the terrain, if observations are raw."""
    if not (options.get("raw") or options.get("numeric_actions")):
        if options.get("raster") or options.get("max_models"):
            raise ValueError("raster and max_models go with raw=True")
        return None
    rows, columns = options.get("raster") or RASTER
    return [count_of("each side of raster", side, 1, MAX_RASTER) for side in (rows, columns)]


def _check(opponent: Opponent, seat: Seat, options: Options) -> None:
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"there is no option {unknown[0]!r}; the options are {', '.join(Options.__annotations__)}")
    for name, value, allowed in (
        ("seat", seat, [0, 1, "random"]),
        ("on_illegal", options.get("on_illegal", "raise"), ["raise", "first"]),
        ("render_mode", options.get("render_mode"), [None, *RENDER_MODES]),
    ):
        if value not in allowed:
            raise ValueError(f"{name} must be one of {allowed}, not {value!r}")
    if not (isinstance(opponent, str | None) or callable(opponent)):
        raise TypeError("opponent must be a spec such as 'mcts:sims=64', a function, or None to play both seats")
    if isinstance(options.get("armies"), str):
        raise TypeError("armies must be a pair, with a name or a file for each seat")


def render(position: Position, mode: str | None) -> Any:
    """Render a position as Gymnasium's modes ask."""
    if mode == "rgb_array":
        return position.picture()
    if mode == "ansi":
        return position.text()
    if mode == "human":
        print(position.text())
    return None


class Episode(Position):
    """The position in a real game, which also has a past."""

    def __init__(self, episodes: Episodes, index: int = 0) -> None:
        super().__init__(episodes.engine, episodes.layout, env=index)
        self._episodes = episodes

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._engine = self._episodes.engine

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def events(self) -> list[dict[str, Any]]:
        """Return all the events of the episode that the deciding seat has seen."""
        return cast(list[dict[str, Any]], self._call("events")[0])

    def record(self) -> dict[str, Any]:
        """Return the episode's record, for `json.dump`. It holds both seats' secrets and the dice's seed."""
        return cast(dict[str, Any], self._call("record")[0])

    def snapshot(self) -> Snapshot:
        """Return what it takes to restore the episode exactly, with its secrets and the dice to come."""
        return Snapshot(self._call("snapshot")[0])
