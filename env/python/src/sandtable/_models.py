"""Model files, in the layout of docs/models.md."""

import contextlib
import dataclasses
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ._engine import StrPath
from ._episodes import Episodes
from ._layout import Features


def model_shapes(
    features: Features, entity: int = 32, trunk: int = 64, entry: int = 32, entry_values: bool = False
) -> dict[str, tuple[int, ...]]:
    """Return the shape of each tensor of a network with these widths, which are multiples of 16."""
    entity = entity if features.entities else 0
    shapes: dict[str, tuple[int, ...]] = {
        "entity1.weight": (len(features.entities), entity),
        "entity1.bias": (entity,),
        "entity2.weight": (entity, entity),
        "entity2.bias": (entity,),
        "trunk1.globals": (len(features.globals), trunk),
        "trunk1.pooled": (6 * entity, trunk),
        "trunk1.actor": (entity, trunk),
        "trunk1.bias": (trunk,),
        "trunk2.weight": (trunk, trunk),
        "trunk2.bias": (trunk,),
        "entry1.menu": (len(features.menu), entry),
        "entry1.trunk": (trunk, entry),
        "entry1.actor": (entity, entry),
        "entry1.target": (entity, entry),
        "entry1.bias": (entry,),
        "entry2.weight": (entry, entry),
        "entry2.bias": (entry,),
        "policy.weight": (entry,),
        "policy.menu": (len(features.menu),),
        "value.weight": (trunk,),
        "value.bias": (1,),
    }
    if entry_values:
        shapes |= {"advantage.weight": (entry,), "advantage.menu": (len(features.menu),)}
    return {name: shape for name, shape in shapes.items() if all(shape)}


def save_model(
    path: StrPath,
    game: str,
    weights: Mapping[str, ArrayLike],
    *,
    features: Features | None = None,
    provenance: Mapping[str, str] | None = None,
    binary: StrPath | None = None,
) -> None:
    """Write weights as a file that plays as ``neural:model=FILE``. It needs the package safetensors.

    The features name the rows of the weights, and are by default all that the game has. The engine checks the file
    first: if it is refused, a ValueError gives the reason, and what was at the path stays.
    """
    from safetensors.numpy import save

    tensors = {name: np.ascontiguousarray(np.asarray(tensor), np.float32) for name, tensor in weights.items()}
    shape = {layer: len(tensors.get(f"{layer}1.bias", ())) for layer in ("entity", "trunk", "entry")}
    entry_values = "advantage.weight" in tensors
    episodes, path = Episodes(game, None, 0, {"binary": binary}), Path(path).absolute()
    with contextlib.closing(episodes.engine), tempfile.TemporaryDirectory(dir=path.parent) as folder:
        metadata = {
            "sandtable_model": "2" if entry_values else "1",
            "rules": episodes.layout.game,
            "features": json.dumps(dataclasses.asdict(features or episodes.layout.features)),
            "shape": json.dumps(shape | ({"entry_values": True} if entry_values else {})),
            "provenance": json.dumps({key: str(text) for key, text in (provenance or {}).items()}),
        }
        draft = Path(folder, path.name)
        draft.write_bytes(save(tensors, metadata))
        try:
            episodes.engine.call("model", text=str(draft))
        except ValueError as refusal:
            raise ValueError(str(refusal).replace(str(draft), str(path))) from None
        draft.replace(path)
