"""Actions and seeds, as the engine takes them."""

import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._layout import Layout

Action = SupportsIndex | str | Mapping[str, Any]
"""An index into the menu, the text of any legal action, or a numeric action: its unit, verb, point and facing."""

Actions = NDArray[Any] | Sequence[Action] | Mapping[str, Any]
"""An action for each of a batch. Numeric ones may also be one mapping of arrays."""

_MOST_ROWS = 2**31 - 1


def encode_action(action: Action, layout: Layout) -> int | str | dict[str, Any]:
    """Return an action as the engine takes it."""
    if isinstance(action, str):
        return action
    if isinstance(action, Mapping):
        return _encode_numeric(action, layout)
    return operator.index(action)


def encode_actions(actions: Actions, layout: Layout) -> list[Any]:
    """Return the actions of a batch as the engine takes them."""
    if hasattr(actions, "tolist"):
        actions = actions.tolist()
    if isinstance(actions, Mapping):
        actions = [dict(zip(actions, row, strict=True)) for row in zip(*actions.values(), strict=True)]
    return [action if type(action) is int else encode_action(action, layout) for action in actions]


def _encode_numeric(action: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    if layout.raw is None:
        raise ValueError("a numeric action names a row of models, and so needs raw=True")
    if "verb" not in action or action.keys() - {"unit", "verb", "point", "facing"}:
        raise ValueError(f"a numeric action has a verb, and may have a unit, a point and a facing: not {list(action)}")
    verb, verbs = action["verb"], layout.raw.verbs
    if isinstance(verb, str) and verb not in verbs:
        raise ValueError(f"there is no verb {verb!r}; the verbs are {', '.join(verbs)}")
    numbers = [*np.ravel(action.get("point", (0, 0))).tolist(), *np.ravel(action.get("facing", 0)).tolist()]
    if len(numbers) != 3 or not all(map(math.isfinite, numbers)):
        raise ValueError(f"a numeric action needs two finite numbers as its point and one as its facing, not {numbers}")
    return {
        "unit": _bounded(action.get("unit", 0)),
        "verb": verbs.index(verb) if isinstance(verb, str) else _bounded(verb),
        "point": [min(max(x, -1.0), 1.0) for x in numbers[:2]],
        "facing": numbers[2],
    }


def _bounded(index: SupportsIndex) -> int:
    return min(max(operator.index(index), -_MOST_ROWS), _MOST_ROWS)


def encode_seed(seed: SupportsIndex | None) -> str | None:
    """Return the text that stands for the same seed on the command line."""
    return None if seed is None else str(operator.index(seed))


def count_of(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """Return a whole number that an argument must be, within a range."""
    count = operator.index(value)
    if not least <= count <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {count}")
    return count
