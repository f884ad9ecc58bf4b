"""Observations: their names and shapes, and their padding."""

import dataclasses
import operator
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]
"""The arrays globals, entities, entity_mask, menu, menu_links and action_mask."""

FEATURE_BOUND = 10.0
MAX_PADDING = 100_000


@dataclasses.dataclass(frozen=True)
class Features:
    """The names of an observation's columns."""

    globals: tuple[str, ...]
    entities: tuple[str, ...]
    menu: tuple[str, ...]


@dataclasses.dataclass(frozen=True)
class Timesteps:
    """Where some environments stand. Each array has a row for each."""

    observations: Observation
    seats: NDArray[np.int64]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    decisions: NDArray[np.int64]
    endings: dict[int, dict[str, Any]]

    def first(self) -> Observation:
        """Return the first environment's observation."""
        return {key: rows[0] for key, rows in self.observations.items()}


@dataclasses.dataclass(frozen=True)
class Layout:
    """A game's features, and the numbers of rows to which they are padded."""

    game: str
    features: Features
    max_entities: int
    max_menu: int

    @classmethod
    def of(cls, reply: dict[str, Any]) -> Self:
        """Return the layout that the engine describes."""
        features = Features(**{part: tuple(names or ()) for part, names in reply["features"].items()})
        return cls(reply["game"], features, reply["max_entities"], reply["max_menu"])

    def widen(self, max_entities: int | None, max_menu: int | None) -> Self:
        """Return the layout with a user's padding, which may not cut any row off."""

        def size(name: str, asked: int | None, least: int) -> int:
            if asked is not None and not least <= asked <= MAX_PADDING:
                raise ValueError(f"{name} must be from {least}, which this scenario needs, to {MAX_PADDING}")
            return least if asked is None else operator.index(asked)

        return dataclasses.replace(
            self,
            max_entities=size("max_entities", max_entities, self.max_entities),
            max_menu=size("max_menu", max_menu, self.max_menu),
        )

    def space(self) -> spaces.Dict:
        """Return a new space of these observations."""

        def features(*shape: int) -> spaces.Box:
            return spaces.Box(-FEATURE_BOUND, FEATURE_BOUND, shape, np.float32)

        # Masks are int8, as Discrete.sample wants. They are boxes because MultiBinary cannot be empty.
        return spaces.Dict(
            globals=features(len(self.features.globals)),
            entities=features(self.max_entities, len(self.features.entities)),
            entity_mask=spaces.Box(0, 1, (self.max_entities,), np.int8),
            menu=features(self.max_menu, len(self.features.menu)),
            menu_links=spaces.Box(-1, max(self.max_entities - 1, 0), (self.max_menu, 2), np.int32),
            action_mask=spaces.Box(0, 1, (self.max_menu,), np.int8),
        )

    def blank(self, *batch: int) -> Observation:
        """Return an observation, or a batch of them, that is all padding."""
        return {
            "globals": np.zeros((*batch, len(self.features.globals)), np.float32),
            "entities": np.zeros((*batch, self.max_entities, len(self.features.entities)), np.float32),
            "entity_mask": np.zeros((*batch, self.max_entities), np.int8),
            "menu": np.zeros((*batch, self.max_menu, len(self.features.menu)), np.float32),
            "menu_links": np.full((*batch, self.max_menu, 2), -1, np.int32),
            "action_mask": np.zeros((*batch, self.max_menu), np.int8),
        }

    def unpack(self, count: int, endings: dict[str, Any], arrays: bytes) -> Timesteps:
        """Pad the rows that the engine sends for so many environments."""
        offset = 0

        def take(dtype: np.dtype[Any], rows: int, width: int) -> NDArray[Any]:
            nonlocal offset
            values = np.frombuffer(arrays, dtype, rows * width, offset)
            offset += values.nbytes
            return values.reshape(rows, width)

        seats, entities, entries, rewards, terminated, truncated, decisions = take(np.dtype(np.float32), count, 7).T
        has_entity = np.arange(self.max_entities) < entities[:, None]
        has_entry = np.arange(self.max_menu) < entries[:, None]
        padded = self.blank(count)
        padded["entity_mask"][:], padded["action_mask"][:] = has_entity, has_entry
        padded["globals"][:] = take(padded["globals"].dtype, *padded["globals"].shape)
        for key, mask in ("entities", has_entity), ("menu", has_entry), ("menu_links", has_entry):
            padded[key][mask] = take(padded[key].dtype, int(np.count_nonzero(mask)), padded[key].shape[2])
        return Timesteps(
            padded,
            seats.astype(np.int64),
            rewards.astype(np.float64),
            terminated > 0,
            truncated > 0,
            decisions.astype(np.int64),
            {int(index): ending for index, ending in endings.items()},
        )
