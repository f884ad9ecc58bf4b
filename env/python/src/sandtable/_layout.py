"""Observations: their names and shapes, and their padding."""

import dataclasses
import math
import operator
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

Observation = dict[str, NDArray[Any]]
"""The arrays globals, entities, entity_mask, menu, menu_links and action_mask; in a raw one also table, models,
model_mask and terrain."""

FEATURE_BOUND = 10.0
RAW_BOUND = 1e6
MAX_PADDING = 100_000

SCORE_PARTS = ("points", "losses", "objectives", "opponent_points", "opponent_losses", "opponent_objectives")
_FIGURES = ("seat", "entities", "entries", "reward", "terminated", "truncated", "decisions", "models", "refused")
_COLUMN = {name: column for column, name in enumerate(_FIGURES + SCORE_PARTS)}


@dataclasses.dataclass(frozen=True)
class Features:
    """The names of an observation's columns."""

    globals: tuple[str, ...]
    entities: tuple[str, ...]
    menu: tuple[str, ...]


@dataclasses.dataclass(frozen=True)
class RawFeatures:
    """The names of a raw observation's columns and planes, and of a numeric action's verbs."""

    models: tuple[str, ...]
    terrain: tuple[str, ...]
    verbs: tuple[str, ...]


class Arrays:
    """The arrays of a reply, which are taken in order."""

    def __init__(self, data: bytes) -> None:
        self._data, self._offset = data, 0

    def take(self, *shape: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Return the next array, which is read-only."""
        values = np.frombuffer(self._data, dtype, math.prod(shape), self._offset)
        self._offset += values.nbytes
        return values.reshape(shape)

    def spread(self, mask: NDArray[np.bool_], width: int, dtype: DTypeLike = np.float32, fill: int = 0) -> NDArray[Any]:
        """Return the next rows, each in the place of one of a mask's true elements, with padding in the rest."""
        shape = *mask.shape, width
        padded = np.full(shape, fill, dtype) if fill else np.zeros(shape, dtype)
        if padded.size:
            # With a whole row as one element, NumPy copies each run of rows at once.
            row = np.dtype((np.void, width * padded.itemsize))
            padded.view(row)[..., 0][mask] = self.take(int(np.count_nonzero(mask)), dtype=row)
        return padded


@dataclasses.dataclass(frozen=True)
class Timesteps:
    """Where some environments stand. Each array has a row for each."""

    observations: Observation
    figures: NDArray[np.float32]
    endings: dict[int, dict[str, Any]]
    rest: Arrays
    """What follows the observations in the reply."""

    def first(self) -> Observation:
        """Return the first environment's observation."""
        return self.at(0)

    def at(self, index: int) -> Observation:
        """Return one environment's observation."""
        return {key: rows[index] for key, rows in self.observations.items()}

    def figure(self, name: str, dtype: DTypeLike = np.int64) -> NDArray[Any]:
        """Return one of the figures of each environment."""
        return self.figures[:, _COLUMN[name]].astype(dtype)

    @property
    def seats(self) -> NDArray[np.int64]:
        """Whose the observations are."""
        return self.figure("seat")

    def outcome(self) -> tuple[float, bool, bool]:
        """Return the first environment's reward, termination and truncation."""
        reward, terminated, truncated = self.figures[0, _COLUMN["reward"] :][:3].tolist()
        return reward, terminated > 0, truncated > 0

    def outcomes(self) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Return the rewards, terminations and truncations."""
        return self.figure("reward", np.float64), self.figure("terminated", bool), self.figure("truncated", bool)


@dataclasses.dataclass(frozen=True)
class Layout:
    """A game's features, and the numbers of rows to which they are padded."""

    game: str
    features: Features
    max_entities: int
    max_menu: int
    scored: bool
    """Whether timesteps have the parts of the score."""
    raw: RawFeatures | None = None
    max_models: int = 0
    raster: tuple[int, ...] = ()

    @classmethod
    def of(cls, reply: dict[str, Any]) -> Self:
        """Return the layout that the engine describes."""
        features = Features(**{part: tuple(names or ()) for part, names in reply["features"].items()})
        layout = cls(reply["game"], features, reply["max_entities"], reply["max_menu"], reply["scored"])
        if (raw := reply["raw"]) is None:
            return layout
        names = RawFeatures(tuple(raw["models"]), tuple(raw["terrain"] or ()), tuple(raw["verbs"]))
        return dataclasses.replace(layout, raw=names, max_models=raw["max_models"], raster=tuple(raw["raster"]))

    def widen(self, options: Mapping[str, Any]) -> Self:
        """Return the layout with a user's padding, which may not cut any row off."""
        sizes: dict[str, Any] = {}
        for name in "max_entities", "max_menu", "max_models":
            asked, least = options.get(name), getattr(self, name)
            if asked is not None and not least <= asked <= MAX_PADDING:
                raise ValueError(f"{name} must be from {least}, which this scenario needs, to {MAX_PADDING}")
            sizes[name] = least if asked is None else operator.index(asked)
        return dataclasses.replace(self, **sizes)

    def at_least(self, other: Self) -> Self:
        """Return the layout with room for all the rows of another."""
        return dataclasses.replace(
            self,
            max_entities=max(self.max_entities, other.max_entities),
            max_menu=max(self.max_menu, other.max_menu),
            max_models=max(self.max_models, other.max_models),
        )

    def space(self) -> spaces.Dict:
        """Return a new space of these observations."""

        def features(*shape: int, bound: float = FEATURE_BOUND) -> spaces.Box:
            return spaces.Box(-bound, bound, shape, np.float32)

        # Masks are int8, as Discrete.sample wants. They are boxes because MultiBinary cannot be empty.
        space = spaces.Dict(
            globals=features(len(self.features.globals)),
            entities=features(self.max_entities, len(self.features.entities)),
            entity_mask=spaces.Box(0, 1, (self.max_entities,), np.int8),
            menu=features(self.max_menu, len(self.features.menu)),
            menu_links=spaces.Box(-1, max(self.max_entities - 1, 0), (self.max_menu, 2), np.int32),
            action_mask=spaces.Box(0, 1, (self.max_menu,), np.int8),
        )
        if self.raw is not None:
            space["table"] = features(2, bound=RAW_BOUND)
            space["models"] = features(self.max_models, len(self.raw.models), bound=RAW_BOUND)
            space["model_mask"] = spaces.Box(0, 1, (self.max_models,), np.int8)
            space["terrain"] = spaces.Box(0, 255, (len(self.raw.terrain), *self.raster), np.uint8)
        return space

    def action_space(self, numeric: bool | None) -> spaces.Space[Any]:
        """Return a new space of the menu's indices, or of numeric actions."""
        if not numeric or self.raw is None:
            return spaces.Discrete(self.max_menu)
        return spaces.Dict(
            unit=spaces.Discrete(self.max_models),
            verb=spaces.Discrete(len(self.raw.verbs)),
            point=spaces.Box(-1, 1, (2,), np.float32),
            facing=spaces.Box(-1, 1, (1,), np.float32),
        )

    def blank(self) -> Observation:
        """Return an observation that is all padding."""
        blank: Observation = {
            "globals": np.zeros(len(self.features.globals), np.float32),
            "entities": np.zeros((self.max_entities, len(self.features.entities)), np.float32),
            "entity_mask": np.zeros(self.max_entities, np.int8),
            "menu": np.zeros((self.max_menu, len(self.features.menu)), np.float32),
            "menu_links": np.full((self.max_menu, 2), -1, np.int32),
            "action_mask": np.zeros(self.max_menu, np.int8),
        }
        if self.raw is None:
            return blank
        return {key: np.zeros(box.shape or (), box.dtype) for key, box in self.space().items()} | blank

    def unpack(self, shown: dict[str, Any], data: bytes) -> Timesteps:
        """Pad the rows that the engine sends."""
        count, arrays = shown["count"], Arrays(data)
        figures = arrays.take(count, len(_COLUMN))

        def mask(rows: str, most: int) -> NDArray[np.bool_]:
            return np.arange(most, dtype=np.float32) < figures[:, _COLUMN[rows], None]

        has_entity, has_entry = mask("entities", self.max_entities), mask("entries", self.max_menu)
        padded = {
            "globals": arrays.take(count, len(self.features.globals)).copy(),
            "entities": arrays.spread(has_entity, len(self.features.entities)),
            "entity_mask": has_entity.view(np.int8),
            "menu": arrays.spread(has_entry, len(self.features.menu)),
            "menu_links": arrays.spread(has_entry, 2, np.int32, -1),
            "action_mask": has_entry.view(np.int8),
        }
        if self.raw is not None:
            has_model = mask("models", self.max_models)
            padded["table"] = arrays.take(count, 2).copy()
            padded["models"] = arrays.spread(has_model, len(self.raw.models))
            padded["model_mask"] = has_model.view(np.int8)
            padded["terrain"] = arrays.take(count, len(self.raw.terrain), *self.raster, dtype=np.uint8).copy()
        return Timesteps(padded, figures, {int(index): ending for index, ending in shown["endings"].items()}, arrays)
