"""Self-play by the engine's search, with a user's network."""

from typing import Any, Self, Unpack, cast

import numpy as np
from gymnasium import spaces

from ._actions import count_of, encode_seed
from ._episodes import MAX_ENVS, Episodes, Options
from ._layout import Features, Observation
from ._network import MAX_SIMULATIONS, Evaluate, answer_leaves

MAX_BATCH = 1 << 20


class SelfPlay:
    """An endless iterator of batches from many games at once, in which Gumbel search with noise plays both seats.

    A batch is `batch_size` decisions of finished games, in order. It has the observation's arrays, and:

    - ``policy``, the search's improved policy over the menu;
    - ``value``, the λ-return of the search's values, from 0 to 1; with ``lam=1`` it is the outcome;
    - ``outcome``, the score that the deciding seat had in the end, and its ``seat`` and ``action``.

    Games go on only while a batch is awaited, so the network may learn between batches.
    """

    def __init__(
        self,
        game: str,
        evaluate: Evaluate,
        envs: int = 64,
        sims: int = 16,
        seed: int | None = None,
        *,
        batch_size: int = 256,
        lam: float = 0.8,
        value_scale: float = 1.0,
        workers: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        if not callable(evaluate):
            raise TypeError("evaluate must be a function of a batch of observations")
        if not 0 <= lam <= 1:
            raise ValueError(f"lam must be from 0 to 1, not {lam}")
        if not 0.001 <= value_scale <= 100:
            raise ValueError(f"value_scale must be from 0.001 to 100, not {value_scale}")
        settings = {
            "envs": count_of("envs", envs, 1, MAX_ENVS),
            "simulations": count_of("sims", sims, 2, MAX_SIMULATIONS),
            "batch": count_of("batch_size", batch_size, 1, MAX_BATCH),
            "lambda": float(lam),
            "value_scale": float(value_scale),
        }
        seed_text = encode_seed(seed)
        episodes = Episodes(game, None, 0, options, workers=workers)
        self._evaluate, self._engine, self._layout = evaluate, episodes.engine, episodes.layout
        self._engine.widen_pipe()
        self._engine.call("begin self-play", selfplay=settings, seed=seed_text)

    @property
    def features(self) -> Features:
        """The names of the observation's columns."""
        return self._layout.features

    @property
    def observation_space(self) -> spaces.Dict:
        """The shapes of one observation."""
        return self._layout.space()

    @property
    def games(self) -> int:
        """The games that have ended."""
        return cast(int, self._engine.call("self-play's work")[0]["games"])

    @property
    def simulations(self) -> int:
        """The simulations of all the decisions so far."""
        return cast(int, self._engine.call("self-play's work")[0]["simulations"])

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Observation:
        reply = answer_leaves(self._engine, self._layout, self._evaluate, self._engine.call("self-play"), "self-play")
        batch = self._layout.unpack(*reply)
        policy = batch.rest.spread(batch.observations["action_mask"] > 0, 1)[..., 0]
        action, value, outcome = batch.rest.take(len(policy), 3).T.copy()
        targets: dict[str, Any] = {"policy": policy, "value": value, "outcome": outcome}
        return batch.observations | targets | {"seat": batch.seats, "action": action.astype(np.int64)}

    def close(self) -> None:
        """End the engine."""
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
