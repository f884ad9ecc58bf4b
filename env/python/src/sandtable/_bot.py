"""Python functions as bots, in the protocol of docs/bots.md."""

import contextlib
import dataclasses
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Unpack

from ._engine import Engine, StrPath
from ._episodes import Episodes, Options
from ._layout import Layout, Observation
from ._position import Action, Position, encode_action

Request = dict[str, Any]


def serve(policy: Callable[[Observation], Action], *, name: str | None = None, **options: Unpack[Options]) -> None:
    """Play as a bot, until the input closes. The policy returns a menu index or an action's text.

    Observations are padded as in an `Env` of the game with the same options, or further if a game needs more rows.
    """
    layouts: dict[str, Layout] = {}
    game = ""

    def answer(request: Request) -> Action | None:
        nonlocal game
        if request["type"] == "start":
            game = request["game"]
            if game not in layouts:
                episodes = Episodes(game, None, 0, options)
                episodes.engine.close()
                layouts[game] = episodes.layout
        return policy(_pad(request["observation"], layouts[game])) if request["type"] == "act" else None

    _converse(answer, name, ["observation"])


def serve_search(
    search: Callable[[Position], Action], *, name: str | None = None, binary: StrPath | None = None
) -> None:
    """Play as a bot that is given each `Position`, from which it can sample states."""
    with contextlib.closing(Tracker(binary)) as tracker:

        def answer(request: Request) -> Action | None:
            position = tracker.tell(request)
            return None if position is None else search(position)

        _converse(answer, name, ["position"])


class Tracker:
    """Keeps a bot's position in an engine."""

    def __init__(self, binary: StrPath | None) -> None:
        self._engine = Engine(binary)
        self._position: Position | None = None

    def tell(self, request: Request) -> Position | None:
        """Take the bot's next request, and return its position if that is an "act". Leave none out."""
        if request["type"] == "start":
            if self._position is not None:
                self._engine.released.append(self._position._address["state"])
            joined, _ = self._engine.call("join", **{key: request[key] for key in ("game", "seat", "scenario")})
            self._position = Position(self._engine, Layout.of(joined["layout"]), state=joined["id"])
        if request["type"] != "act" or self._position is None:
            return None
        self._position._call("update", position=request.get("position"), events=request["events"])
        return self._position

    def close(self) -> None:
        """End the engine."""
        self._engine.close()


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
    chosen = encode_action(action)
    if isinstance(chosen, str):
        return chosen
    if not 0 <= chosen < len(menu):
        raise IndexError(f"the bot's function chooses entry {chosen} of a menu of {len(menu)}")
    return menu[chosen]
