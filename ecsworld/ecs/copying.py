"""Makes many copies of a component, for spawn_many."""

import copy
import enum
from collections import deque
from collections.abc import Iterable
from itertools import repeat
from pathlib import PurePath
from typing import Any

from ecsworld.errors import BadValueError
from ecsworld.maths import Quat, Vec3

_IMMUTABLE = type(None), bool, int, float, str, bytes, PurePath, enum.Enum
_COPY_HOOKS = "__deepcopy__", "__setstate__"


def copies_of(original: Any, count: int, shared: Iterable[object]) -> list[Any]:
    """Deep copies. The objects in shared, such as resources that a field refers to, are not copied."""
    kept = {id(each): each for each in shared}
    try:
        first = copy.deepcopy(original, dict(kept))
        if (attributes := _flat_attributes(first, kept)) is None:
            return [copy.deepcopy(original, dict(kept)) for _ in range(count)]
    except (TypeError, copy.Error) as error:
        raise BadValueError(f"A {type(original).__name__} cannot be copied for each entity: {error}.") from error
    # deepcopy takes over ten times as long as this.
    made = list(map(object.__new__, repeat(type(first), count)))
    for name, value in attributes.items():
        values = map(type(value), repeat(value)) if type(value) in (Vec3, Quat) else repeat(value)
        deque(map(object.__setattr__, made, repeat(name), values), maxlen=0)
    return made


def _flat_attributes(component: Any, kept: dict[int, object]) -> dict[str, Any] | None:
    """Its attributes, if it is an ordinary object and each is a vector or needs no copy."""
    kind: Any = type(component)
    is_ordinary = kind.__new__ is object.__new__ and kind.__reduce_ex__ is object.__reduce_ex__
    if not is_ordinary or kind.__reduce__ is not object.__reduce__ or any(hasattr(kind, it) for it in _COPY_HOOKS):
        return None
    state: Any = object.__getstate__(component)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    attributes = (in_dict or {}) | (in_slots or {})
    flat = (
        type(value) in (Vec3, Quat) or isinstance(value, _IMMUTABLE) or copy.deepcopy(value, dict(kept)) is value
        for value in attributes.values()
    )
    return attributes if all(flat) else None
