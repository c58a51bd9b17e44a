"""The types of field that an array can hold, and the checks on their values."""

import dataclasses
import math
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import Any, NewType

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.field_hints import resolve_hint
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Quat, Vec3, to_quat

NO_ENTITY_HINT = "For no entity, use Entity(0)."
_INT_LIMIT = 2**63


def _to_float(value: Any, what: str) -> float:
    with suppress(OverflowError):
        if isinstance(value, (float, int, Real)) and not math.isnan(value):
            return float(value)
    raise BadValueError(f"{what} must be a number, not {value!r:.60}.")


def _to_int(value: Any, what: str) -> int:
    if isinstance(value, (int, Real)) and -_INT_LIMIT <= value < _INT_LIMIT and value == int(value):  # type: ignore[operator, arg-type]
        return int(value)  # type: ignore[arg-type]
    raise BadValueError(f"{what} must be a whole number that fits in 64 bits, not {value!r}.")


def _to_entity(value: Any, what: str) -> int:
    if value is None:
        raise BadValueError(f"{what} must be an entity, not None. {NO_ENTITY_HINT}")
    return _to_int(value, what)


def _to_bool(value: Any, what: str) -> bool:
    if isinstance(value, (bool, np.bool_, Real)) and value in (0, 1):
        return bool(value)
    raise BadValueError(f"{what} must be True or False, not {value!r}.")


def _to_vector(value: Any, what: str) -> Vec3:
    try:
        x, y, z = value
        if not (math.isnan(x) or math.isnan(y) or math.isnan(z) or isinstance(value, bytes)):
            return Vec3(float(x), float(y), float(z))
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadValueError(f"{what} must be three numbers, not {value!r}.")


@dataclasses.dataclass(frozen=True, slots=True)
class FieldType:
    name: str
    """As an annotation and a save spell it."""
    dtype: type
    shape: tuple[int, ...]
    empty: Any
    """What a field holds until it is given a value."""
    convert: Callable[[Any, str], Any]

    def values(self, column: Array) -> list[Any]:
        """A column's rows as the field's own type."""
        rows: list[Any] = column.tolist()
        return [type(self.empty)(*row) for row in rows] if self.shape else rows


FLOAT = FieldType("float", np.float64, (), 0.0, _to_float)
INT = FieldType("int", np.int64, (), 0, _to_int)
BOOL = FieldType("bool", np.bool_, (), False, _to_bool)
ENTITY = FieldType("Entity", np.int64, (), 0, _to_entity)
VEC3 = FieldType("Vec3", np.float64, (3,), Vec3(), _to_vector)
QUAT = FieldType("Quat", np.float64, (4,), Quat(), to_quat)
FIELD_TYPES = {float: FLOAT, int: INT, bool: BOOL, Entity: ENTITY, Vec3: VEC3, Quat: QUAT}


@dataclasses.dataclass(frozen=True, slots=True)
class FieldSpec:
    name: str
    label: str
    """Such as "Transform.position", for messages."""
    type: FieldType
    convert: Callable[[Any], Any]
    """Returns a checked copy of a value, or raises BadValueError."""
    is_custom: bool
    """Whether that is the class's own converter. One for a vector must still take any that is finite and not zero."""

    @np.errstate(all="ignore")
    def is_valid(self, column: Array) -> bool:
        """Whether convert would take every row. A converter allows a range, so the extremes stand for all."""
        if self.type is QUAT:
            column = np.einsum("ij,ij->i", column, column)
            return bool(column.min(initial=1) > 0 and column.max(initial=1) < math.inf)
        if self.type is VEC3 and abs(column.sum()) < math.inf:
            return True
        try:
            for extreme in (column.min().item(), column.max().item()) if len(column) else ():
                self.convert((extreme,) * 3 if self.type is VEC3 else extreme)
        except BadValueError:
            return False
        return True


def field_spec(kind: type, name: str) -> FieldSpec | None:
    """None if no array can hold the field. A built-in component has its own converters, in _CONVERT."""
    hint = resolve_hint(kind, name)
    while isinstance(hint, NewType) and hint is not Entity:
        hint = hint.__supertype__
    if (field_type := FIELD_TYPES.get(hint)) is None:
        return None
    label = f"{kind.__name__}.{name}"
    custom = getattr(kind, "_CONVERT", {}).get(name)
    return FieldSpec(name, label, field_type, custom or (lambda value: field_type.convert(value, label)), bool(custom))
