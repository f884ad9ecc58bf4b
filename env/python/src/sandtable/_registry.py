"""The games' ids in Gymnasium."""

import contextlib

import gymnasium

from ._engine import Engine, EngineError, StrPath

BUILT_IN = ("evolution", "world-at-war", "battle", "acw", "blitzkrieg", "connect4", "pig")


def register(binary: StrPath | None = None) -> list[str]:
    """Register the games of an engine that have no id yet, and return the ids of all its games."""
    with contextlib.closing(Engine(binary)) as engine:
        games, _ = engine.call("games")
    return [_register(game, None if binary is None else engine.path) for game in games]


def _register_on_import() -> None:
    for game in BUILT_IN:
        _register(game, None)
    # Without an engine the import succeeds, and making an environment says what is wrong.
    with contextlib.suppress(EngineError):
        register()


def _register(game: str, binary: str | None) -> str:
    name = f"sandtable/{game}-v0"
    if name not in gymnasium.registry:
        gymnasium.register(
            name,
            entry_point="sandtable:Env",
            vector_entry_point="sandtable:VectorEnv",
            kwargs={"game": game} if binary is None else {"game": game, "binary": binary},
        )
    return name
