"""Makes a packed class's saved components straight from their arrays, which is faster than decoding each."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ecsworld.ecs.packed.decorator import packed_fields
from ecsworld.ecs.packed.field_types import ENTITY
from ecsworld.maths import WORLD_LIMIT
from ecsworld.saves.storage.array_format import SavedArrays
from ecsworld.serialization.type_hints import init_parameters, is_engine_class
from ecsworld.serialization.value_types import Fields


def array_loader(kind: type, arrays: SavedArrays, resolve: Callable[[Fields], Any]) -> Callable[[int], Any] | None:
    """A function from a key to its component. None if the class has changed, or the decoder must look at a value."""
    specs = packed_fields(kind)
    if specs is None or hasattr(kind, "__post_init__") or {spec.name: spec.type for spec in specs} != arrays.types:
        return None
    if init_parameters(kind).keys() != arrays.types.keys():
        return None
    columns = [arrays.columns[spec.name] for spec in specs]
    if not all(spec.is_valid(column) for spec, column in zip(specs, columns, strict=True)):
        return None
    if is_engine_class(kind) and any(np.abs(column).max(initial=0) > WORLD_LIMIT for column in columns):
        return None

    def load(key: int) -> Any:
        row, values = arrays.row_of(key), {}
        for spec, column in zip(specs, columns, strict=True):
            (value,) = spec.type.values(column[row : row + 1])
            values[spec.name] = resolve(arrays.link(value)) if spec.type is ENTITY else value
        return kind(**values)

    return load
