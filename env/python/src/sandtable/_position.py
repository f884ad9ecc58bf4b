"""What a seat can ask of a position, and states for a user's own search."""

import operator
import os
import weakref
from typing import Any, NoReturn, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from ._engine import Engine, StrPath
from ._layout import Features, Layout, Observation

Action = SupportsIndex | str
"""An index into the menu, or the text of any legal action."""


def encode_action(action: Action) -> int | str:
    """Return an action as the engine takes it."""
    return action if isinstance(action, str) else operator.index(action)


def encode_seed(seed: SupportsIndex | None) -> str | None:
    """Return the text that stands for the same seed on the command line."""
    return None if seed is None else str(operator.index(seed))


class Position:
    """A position as the deciding seat knows it. Nothing here shows the other seat's secrets or the dice to come."""

    def __init__(self, engine: Engine, layout: Layout, **address: int) -> None:
        self._engine = engine
        self._layout = layout
        self._address = address

    def _call(self, op: str, **fields: Any) -> tuple[Any, bytes]:
        return self._engine.call(op, **self._address, **fields)

    @property
    def features(self) -> Features:
        """The names of the observation's columns."""
        return self._layout.features

    def observation(self) -> Observation:
        """Return the position as padded arrays."""
        return self._layout.unpack(1, *self._call("observe")).first()

    def menu(self) -> list[str]:
        """Return the text of each menu entry."""
        return cast(list[str], self._call("menu")[0])

    def view(self) -> Any:
        """Return the position as a bot is sent it."""
        return self._call("view")[0]

    def preview(self, action: str) -> dict[str, Any]:
        """Return whether an action is ``legal``, with its ``odds`` or its ``refusal``."""
        return cast(dict[str, Any], self._call("preview", text=str(action))[0])

    def key(self) -> int:
        """Return a hash of what the deciding seat knows. Equal keys mean equal menus."""
        return cast(int, self._call("key")[0])

    def evaluate(self, model: StrPath | None = None) -> tuple[NDArray[np.float32], float]:
        """Return a logit for each menu entry, and the expected score, by a model file or the shipped model."""
        value, logits = self._call("evaluate", text="" if model is None else os.path.abspath(model))  # noqa: PTH100
        return np.frombuffer(logits, np.float32).copy(), float(value)

    def sample(self, seed: SupportsIndex | None = None) -> "State":
        """Return a state that fits the position, with the other seat's secrets and the dice drawn from the seed."""
        return State(self._engine, self._layout, self._call("sample", seed=encode_seed(seed))[0])

    def text(self) -> str:
        """Return the view and the menu, for people to read."""
        return cast(str, self._call("text")[0])

    def picture(self) -> NDArray[np.uint8]:
        """Return a picture, as rows of RGB pixels."""
        size, pixels = self._call("picture")
        return np.frombuffer(pixels, np.uint8).reshape(*size, 4)[:, :, :3].copy()


class State(Position):
    """A possible world, from `Position.sample`, in which the caller plays both seats.

    It lives in the engine of the position that it came from, and ends when that is closed.
    """

    def __init__(self, engine: Engine, layout: Layout, summary: dict[str, Any]) -> None:
        super().__init__(engine, layout, state=summary["id"])
        self._summary = summary
        weakref.finalize(self, engine.released.append, summary["id"])

    @property
    def seat(self) -> int:
        """The seat that decides or, once the game is over, that last did."""
        return cast(int, self._summary["seat"])

    @property
    def entries(self) -> int:
        """The size of the menu."""
        return cast(int, self._summary["entries"])

    @property
    def done(self) -> bool:
        """Whether the game is over."""
        return self._summary["result"] is not None

    @property
    def rewards(self) -> tuple[float, float]:
        """By seat, 1 for a win and -1 for a loss, and otherwise 0."""
        first, second = self._summary["result"]["scores"] if self.done else (0.5, 0.5)
        return 2.0 * first - 1, 2.0 * second - 1

    def step(self, action: Action) -> None:
        """Take an action, and play on to the next real choice of either seat."""
        self._summary, _ = self._call("play", action=encode_action(action))

    def copy(self) -> "State":
        """Return an exact copy, which has the same secrets and will roll the same dice."""
        return State(self._engine, self._layout, self._call("copy")[0])

    def restore(self, saved: "State") -> None:
        """Become an exact copy of another state of the same environment."""
        if saved._engine is not self._engine:
            raise ValueError("the state belongs to another environment")
        self._summary, _ = self._call("assign", source=saved._address["state"])
        self._layout = saved._layout

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a State lives in its engine and cannot be pickled; an environment's snapshot can")
