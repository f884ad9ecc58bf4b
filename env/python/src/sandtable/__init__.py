"""Sandtable's games as Gymnasium and PettingZoo environments, run by the Go engine.

Importing the package registers ``sandtable/GAME-v0`` for each game.
"""

from ._actions import Action
from ._aec import AECEnv
from ._bot import serve, serve_network, serve_search
from ._engine import EngineError, IllegalActionError
from ._episodes import Snapshot
from ._gymnasium import Env, VectorEnv
from ._layout import Features, Observation, RawFeatures
from ._models import model_shapes, save_model
from ._position import Position, State, States
from ._registry import register_games as _register_games
from ._selfplay import SelfPlay

__all__ = [
    "AECEnv",
    "Action",
    "EngineError",
    "Env",
    "Features",
    "IllegalActionError",
    "Observation",
    "Position",
    "RawFeatures",
    "SelfPlay",
    "Snapshot",
    "State",
    "States",
    "VectorEnv",
    "model_shapes",
    "save_model",
    "serve",
    "serve_network",
    "serve_search",
]

_register_games()
