"""The games' ids in Gymnasium."""

import contextlib

import gymnasium

from ._engine import Engine, EngineError

BUILT_IN = ("evolution", "world-at-war", "battle", "acw", "blitzkrieg", "connect4", "pig")


def register_games() -> None:
    """Register the built-in games, and any others that the engine has."""
    games = list(BUILT_IN)
    # Without an engine the import succeeds, and making an environment says what is wrong.
    with contextlib.suppress(EngineError), contextlib.closing(Engine(None)) as engine:
        games += engine.call("games")[0]
    for game in games:
        if (name := f"sandtable/{game}-v0") not in gymnasium.registry:
            gymnasium.register(name, "sandtable:Env", vector_entry_point="sandtable:VectorEnv", kwargs={"game": game})
