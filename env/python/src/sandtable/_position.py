"""What a seat can ask of a position, and states for a user's own search."""

import os
import weakref
from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._actions import Action, Actions, count_of, encode_action, encode_actions, encode_seed
from ._engine import Engine, StrPath
from ._layout import Arrays, Features, Layout, Observation, RawFeatures

MAX_STATES = 1 << 20


def entry_text(entry: int, menu: list[str]) -> str:
    """Return the text of a menu entry."""
    if not 0 <= entry < len(menu):
        raise IndexError(f"there is no entry {entry} in a menu of {len(menu)}")
    return menu[entry]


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

    @property
    def raw_features(self) -> RawFeatures | None:
        """With ``raw=True``, the names of the models' columns, the terrain's planes and the verbs."""
        return self._layout.raw

    def observation(self) -> Observation:
        """Return the position as padded arrays."""
        return self._layout.unpack(*self._call("observe")).first()

    def menu(self) -> list[str]:
        """Return the text of each menu entry."""
        return cast(list[str], self._call("menu")[0])

    def view(self) -> Any:
        """Return the position as a bot is sent it."""
        return self._call("view")[0]

    def preview(self, action: str) -> dict[str, Any]:
        """Return whether an action is ``legal``, with its ``odds`` or its ``refusal``."""
        return cast(dict[str, Any], self._call("preview", text=str(action))[0])

    def action_text(self, action: Action) -> str:
        """Return the text, legal or not, that an index or a numeric action stands for."""
        encoded = encode_action(action, self._layout)
        if isinstance(encoded, dict):
            return cast(str, self._call("order", action=encoded)[0])
        return encoded if isinstance(encoded, str) else entry_text(encoded, self.menu())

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

    def sample_many(self, count: int, seed: SupportsIndex | None = None) -> "States":
        """Return a batch of states that fit the position, each with secrets and dice of its own."""
        reply = self._call("sample many", count=count_of("count", count, 1, MAX_STATES), seed=encode_seed(seed))
        return States(self._engine, self._layout, reply)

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
        self._summary, _ = self._call("play", action=encode_action(action, self._layout))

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


class States:
    """A batch of possible worlds, which one call copies, steps, samples or observes.

    ``states[i]`` is a copy of one, and ``states[indices]`` a batch of copies. Assigning to either copies states in.
    """

    seats: NDArray[np.int64]
    """The seat that decides in each or, once its game is over, that last did."""
    entries: NDArray[np.int64]
    """The size of each menu, which is 0 once the game is over."""
    rewards: NDArray[np.float64]
    """For each state and seat, 1 for a win and -1 for a loss, and otherwise 0."""

    def __init__(self, engine: Engine, layout: Layout, reply: tuple[int, bytes]) -> None:
        self._engine, self._layout, self._id = engine, layout, reply[0]
        self._note(reply)
        weakref.finalize(self, engine.released.append, self._id)
        engine.widen_pipe()

    def _call(self, op: str, **fields: Any) -> tuple[Any, bytes]:
        return self._engine.call(op, state=self._id, **fields)

    def _note(self, reply: tuple[int, bytes]) -> None:
        figures = np.frombuffer(reply[1], np.float32).reshape(-1, 4)
        self.seats, self.entries = figures[:, :2].T.astype(np.int64)
        self.rewards = figures[:, 2:].astype(np.float64)

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return cast(NDArray[np.bool_], self.entries == 0)

    def observations(self) -> Observation:
        """Return what each deciding seat sees, with a leading batch axis. A game that is over has only padding."""
        return self._layout.unpack(*self._call("observe")).observations

    def keys(self) -> NDArray[np.uint64]:
        """Return each state's `Position.key`, or 0 where the game is over."""
        return Arrays(self._call("keys")[1]).take(len(self), dtype=np.uint64).copy()

    def step(self, actions: Actions) -> None:
        """Take an action in each state, but those that are over. If one is illegal, none is taken."""
        self._note(self._call("play", actions=encode_actions(actions, self._layout)))

    def copy(self) -> "States":
        """Return exact copies, which have the same secrets and will roll the same dice."""
        return States(self._engine, self._layout, self._call("copy"))

    def sample(self, seed: SupportsIndex | None = None) -> "States":
        """Return copies with the dice, and what each deciding seat does not know, drawn afresh."""
        return States(self._engine, self._layout, self._call("sample", seed=encode_seed(seed)))

    def _pick(self, which: ArrayLike | slice) -> NDArray[np.int64]:
        indices = np.asarray(np.arange(len(self))[cast(Any, which)])
        if indices.ndim > 1 or not 1 <= indices.size <= MAX_STATES:
            raise IndexError(f"a batch is a row of 1 to {MAX_STATES} states, not of the shape {indices.shape}")
        return indices

    @overload
    def __getitem__(self, which: int | np.integer[Any]) -> State: ...
    @overload
    def __getitem__(self, which: NDArray[Any] | Sequence[int] | slice) -> "States": ...
    def __getitem__(self, which: Any) -> "State | States":
        indices = self._pick(which)
        if indices.ndim == 0:
            return State(self._engine, self._layout, self._call("state", indices=[int(indices)])[0])
        return States(self._engine, self._layout, self._call("copy", indices=indices.tolist()))

    def __setitem__(self, which: ArrayLike | slice, source: "State | States") -> None:
        if source._engine is not self._engine:
            raise ValueError("the states belong to another environment")
        source = self.copy() if source is self else source
        source_id = source._id if isinstance(source, States) else source._address["state"]
        self._note(self._call("assign", indices=self._pick(which).ravel().tolist(), source=source_id))

    def __copy__(self) -> "States":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "States":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("States live in their engine and cannot be pickled; an environment's snapshot can")
