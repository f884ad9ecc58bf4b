"""Python functions as bots, in the protocol of docs/bots.md."""

import contextlib
import dataclasses
import functools
import json
import operator
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Unpack

from ._actions import Action, count_of
from ._engine import Engine, StrPath
from ._episodes import Episodes, Options, raster_of
from ._layout import Layout, Observation
from ._network import MAX_SIMULATIONS, Evaluate, answer_leaves, judge
from ._position import Position, entry_text

Request = dict[str, Any]


def serve(policy: Callable[[Observation], Action], *, name: str | None = None, **options: Unpack[Options]) -> None:
    """Play as a bot, until the input closes. The policy returns an action for an observation.

    Observations are padded as in an `Env` of the game with the same options, or further if a game needs more rows.
    """
    if raster_of(options):
        _serve_positions(lambda position, _: policy(position.observation()), name, Tracker.padded(options))
        return
    layout_of, game = _layouts(options), ""

    def answer(request: Request) -> Action | None:
        nonlocal game
        if request["type"] == "start":
            layout_of(game := request["game"])
        return policy(_pad(request["observation"], layout_of(game))) if request["type"] == "act" else None

    _converse(answer, name, ["observation"])


def serve_search(
    search: Callable[[Position], Action], *, name: str | None = None, binary: StrPath | None = None
) -> None:
    """Play as a bot that is given each `Position`, from which it can sample states."""
    _serve_positions(lambda position, _: search(position), name, Tracker(binary))


def serve_network(evaluate: Evaluate, sims: int = 64, *, name: str | None = None, **options: Unpack[Options]) -> None:
    """Play as a bot: the search of the agent ``neural``, with a function in the place of its network.

    With ``sims=0`` it takes the entry with the highest logit. Observations are padded as by `serve`.
    """
    simulations = count_of("sims", sims, 0, MAX_SIMULATIONS)

    def search(position: Position, seed: int) -> int:
        if simulations == 0:
            batch = {key: array[None] for key, array in position.observation().items()}
            return int(judge(evaluate, batch)[:-1].argmax())
        first = position._call("search", steps=simulations, seed=str(seed))
        last, _ = answer_leaves(position._engine, position._layout, evaluate, first, "judged", **position._address)
        return int(last["entry"])

    _serve_positions(search, name, Tracker.padded(options))


def _layouts(options: Options) -> Callable[[str], Layout]:
    """Return what gives the layout of a game's environment with some options."""

    @functools.cache
    def layout_of(game: str) -> Layout:
        episodes = Episodes(game, None, 0, options)
        episodes.engine.close()
        return episodes.layout

    return layout_of


class Tracker:
    """Keeps a bot's position in an engine."""

    def __init__(self, binary: StrPath | None) -> None:
        self._engine = Engine(binary)
        self._position: Position | None = None
        self._raster: list[int] | None = None
        self._layout_of: Callable[[str], Layout] | None = None
        self.seed = 0
        """The bot's own seed for the game."""

    @classmethod
    def padded(cls, options: Options) -> "Tracker":
        """Return one whose observations have the shapes of an environment with some options."""
        raster = raster_of(options)
        tracker = cls(options.get("binary"))
        tracker._raster, tracker._layout_of = raster, _layouts(options)
        return tracker

    def tell(self, request: Request) -> Position | None:
        """Take the bot's next request, and return its position if that is an "act". Leave none out."""
        if request["type"] == "start":
            self._join(request)
        if request["type"] != "act" or self._position is None:
            return None
        self._position._call("update", position=request.get("position"), events=request["events"])
        return self._position

    def _join(self, start: Request) -> None:
        if self._position is not None:
            self._engine.released.append(self._position._address["state"])
        game = {key: start[key] for key in ("game", "seat", "scenario")}
        joined, _ = self._engine.call("join", options={"raster": self._raster}, **game)
        layout = Layout.of(joined["layout"])
        if self._layout_of is not None:
            layout = layout.at_least(self._layout_of(start["game"]))
        self._position, self.seed = Position(self._engine, layout, state=joined["id"]), start.get("seed", 0)

    def close(self) -> None:
        """End the engine."""
        self._engine.close()


def _serve_positions(choose: Callable[[Position, int], Action], name: str | None, tracker: Tracker) -> None:
    def answer(request: Request) -> Action | None:
        position = tracker.tell(request)
        if position is None:
            return None
        action = choose(position, tracker.seed)
        return position.action_text(action) if isinstance(action, Mapping) else action

    with contextlib.closing(tracker):
        _converse(answer, name, ["position"])


def _pad(sent: dict[str, list[Any]], layout: Layout) -> Observation:
    """Make arrays of a bot's observation, which is padded only as far as its own draw of the scenario needs."""
    padded = dataclasses.replace(
        layout,
        max_entities=max(layout.max_entities, len(sent["entity_mask"])),
        max_menu=max(layout.max_menu, len(sent["action_mask"])),
    ).blank()
    for key, array in padded.items():
        if sent[key]:
            array[: len(sent[key])] = sent[key]
    return padded


def _converse(answer: Callable[[Request], Action | None], name: str | None, wants: list[str]) -> None:
    # The replies keep standard output to themselves. Whatever else is printed goes to standard error.
    with os.fdopen(os.dup(1), "w") as replies:
        os.dup2(2, 1)
        for line in sys.stdin.buffer:
            request = json.loads(line)
            reply, action = {"id": request["id"]}, answer(request)
            if request["type"] == "hello":
                reply |= {"name": name or Path(sys.argv[0]).stem, "want": wants}
            elif request["type"] == "act":
                reply["action"] = _text(action, request["menu"])
            print(json.dumps(reply), file=replies, flush=True)


def _text(action: Action | None, menu: list[str]) -> str:
    if action is None:
        raise TypeError("the bot's function returns None, not a menu index or an action's text")
    if isinstance(action, Mapping):
        raise TypeError("the bot's function returns a numeric action, which needs raw=True")
    return action if isinstance(action, str) else entry_text(operator.index(action), menu)
