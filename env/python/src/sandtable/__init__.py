"""Sandtable's games as Gymnasium and PettingZoo environments, run by the Go engine.

Importing the package registers ``sandtable/GAME-v0`` for each game.
"""

from ._aec import AECEnv
from ._bot import Tracker, serve, serve_search
from ._engine import EngineError, IllegalActionError
from ._episodes import Episode, Options, Snapshot
from ._gymnasium import Env, VectorEnv
from ._layout import Features, Observation
from ._models import model_shapes, save_model
from ._position import Action, Position, State
from ._registry import _register_on_import, register

__all__ = [
    "AECEnv",
    "Action",
    "EngineError",
    "Env",
    "Episode",
    "Features",
    "IllegalActionError",
    "Observation",
    "Options",
    "Position",
    "Snapshot",
    "State",
    "Tracker",
    "VectorEnv",
    "model_shapes",
    "register",
    "save_model",
    "serve",
    "serve_search",
]

_register_on_import()
