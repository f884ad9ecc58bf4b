"""A user's network, at the leaves of the engine's search."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._engine import Engine
from ._layout import Layout, Observation

Evaluate = Callable[[Observation], tuple[Any, Any]]
"""A function of a batch of observations. It returns logits of the shape of ``action_mask``, and the deciding seats'
values from 0 to 1, as arrays of NumPy, PyTorch, JAX or the like."""

MAX_SIMULATIONS = 1_000_000_000
_LEAST_LOGIT = -1e30
_VALUE_SLACK = 1e-3


def judge(evaluate: Evaluate, observations: Observation) -> NDArray[np.float32]:
    """Return the logits of the real entries and then the values, once they are known to be sound."""
    real = observations["action_mask"] > 0
    answer: Any = evaluate(observations)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"evaluate must return a pair, the logits and the values, not {type(answer).__name__}")
    logits, values = map(_array, answer)
    if logits.shape != real.shape:
        raise ValueError(f"evaluate returns logits of the shape {logits.shape}, and action_mask has {real.shape}")
    if values.shape not in (real.shape[:1], (len(real), 1)):
        raise ValueError(f"evaluate returns values of the shape {values.shape}, for {len(real)} observations")
    logits, values = logits[real], values.ravel()
    if not logits.max() < np.inf:
        raise ValueError(f"evaluate returns {_word(logits.max())} as the logit of a real menu entry")
    for value in values.min(), values.max():
        if not -_VALUE_SLACK <= value <= 1 + _VALUE_SLACK:
            raise ValueError(f"evaluate returns {_word(value)} as a value, which must be a score from 0 to 1")
    return np.concatenate([np.maximum(logits, _LEAST_LOGIT), values.clip(0, 1)])


def _array(tensor: Any) -> NDArray[np.float32]:
    if hasattr(tensor, "detach"):  # PyTorch's may be on a device, in a graph or of a type that NumPy lacks.
        tensor = tensor.detach().float().cpu().numpy()
    return np.asarray(tensor, np.float32)


def _word(number: np.floating[Any]) -> str:
    return "NaN" if np.isnan(number) else f"{number:g}"


def answer_leaves(
    engine: Engine, layout: Layout, evaluate: Evaluate, reply: tuple[Any, bytes], op: str, **address: int
) -> tuple[Any, bytes]:
    """Judge leaves for as long as the engine asks, and return its first other reply."""
    with engine.stopped_by_failure("evaluate"):
        while reply[0]["asks"]:
            reply = engine.call(op, judge(evaluate, layout.unpack(*reply).observations), **address)
    return reply
