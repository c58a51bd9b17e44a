"""@packed, which makes a dataclass's instances handles on the rows of arrays."""

import dataclasses
import inspect
from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar, get_args

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.field_hints import resolve_hint
from ecsworld.ecs.packed.field_types import FIELD_TYPES, NO_ENTITY_HINT, QUAT, FieldSpec, field_spec
from ecsworld.ecs.packed.linked_vec3 import LentVec3
from ecsworld.errors import BadValueError
from ecsworld.maths import Quat

T = TypeVar("T")
HANDLE_SLOTS = "_packed_in", "_packed_row"


class OwnValues(tuple["_OwnValue", ...]):
    """Stands for a table while a component is not spawned. Its row is then the list of its values."""

    __slots__ = ()


class _OwnValue:
    """A vector is a tuple until it is read, so that a table need not link one that nobody holds."""

    def __init__(self, index: int, spec: FieldSpec) -> None:
        self._index, self._type, self._convert = index, spec.type, spec.convert

    def read(self, values: list[Any]) -> Any:
        value = values[self._index]
        if type(value) is tuple:
            value = values[self._index] = Quat(*value) if self._type is QUAT else LentVec3(*value)
        return value

    def write(self, values: list[Any], value: Any) -> None:
        value = self._convert(value)
        values[self._index] = tuple(value) if self._type.shape else value


class _FieldWithDefault(property):
    """Read from its class, it gives the default, as a dataclass's field does."""

    default: Any

    def __get__(self, component: Any, owner: type | None = None) -> Any:
        return self.default if component is None else self.fget(component)  # type: ignore[misc]


def _accessor(index: int, field: dataclasses.Field[Any]) -> property:
    def read(component: Any) -> Any:
        return component._packed_in[index].read(component._packed_row)

    def write(component: Any, value: Any) -> None:
        component._packed_in[index].write(component._packed_row, value)

    if field.default is dataclasses.MISSING:
        return property(read, write)
    accessor = _FieldWithDefault(read, write)
    accessor.default = field.default
    return accessor


class Packed:
    """The base of the classes that @packed makes."""

    __slots__ = ()
    _packed_fields: ClassVar[tuple[FieldSpec, ...]]
    _packed_own: ClassVar[OwnValues]
    _packed_defaults: ClassVar[tuple[Any, ...]]
    _packed_in: Sequence[Any]
    """Its table's arrays, or its class's OwnValues."""
    _packed_row: Any

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        component = object.__new__(cls)
        point(component, cls._packed_own, list(cls._packed_defaults))
        return component

    def __getstate__(self) -> dict[str, Any]:
        """A copy belongs to no entity."""
        return attributes_of(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)


def point(component: Packed, arrays: Sequence[Any], row: Any) -> None:
    """It goes round the class's __setattr__, which may be a frozen dataclass's."""
    object.__setattr__(component, "_packed_in", arrays)
    object.__setattr__(component, "_packed_row", row)


def attributes_of(component: Packed) -> dict[str, Any]:
    """Its fields, and any other attributes that it has been given."""
    fields = {field.name: getattr(component, field.name) for field in dataclasses.fields(component)}  # type: ignore[arg-type]
    return fields | getattr(component, "__dict__", {})


def packed_fields(kind: type) -> tuple[FieldSpec, ...] | None:
    """None unless the class itself is packed: a subclass may have other fields, and keeps its own values."""
    fields: tuple[FieldSpec, ...] | None = vars(kind).get("_packed_fields")
    return fields


def packed(kind: type[T]) -> type[T]:
    """Keeps a dataclass's fields in arrays, which makes `world.columns` and saving fast. Write it above @dataclass.

    Each field must be a float, int, bool, Entity, Vec3 or Quat. What is assigned is checked and copied.
    """
    if not isinstance(kind, type) or "__dataclass_fields__" not in vars(kind):
        name = getattr(kind, "__name__", repr(kind))
        raise BadValueError(f"@packed takes a dataclass, and {name} is none. Write @packed above @dataclass.")
    if kind.__setattr__ is not object.__setattr__ and not vars(kind)["__dataclass_params__"].frozen:
        raise BadValueError(f"{kind.__name__} cannot be packed: columns would not call its __setattr__. Remove that.")
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    specs = tuple(field_spec(kind, field.name) or _refuse(kind, field.name) for field in fields)
    own = OwnValues(_OwnValue(index, spec) for index, spec in enumerate(specs))
    defaults = [tuple(spec.type.empty) if spec.type.shape else spec.type.empty for spec in specs]
    for value, field in zip(own, fields, strict=True):
        if field.default is not dataclasses.MISSING:
            value.write(defaults, field.default)
    # A subclass, because slots cannot be added to a class, and rebuilding it would break super() in its methods.
    extends_packed = issubclass(kind, Packed)
    namespace = {
        **{name: getattr(kind, name) for name in ("__module__", "__qualname__", "__doc__", "__dataclass_fields__")},
        **{field.name: _accessor(index, field) for index, field in enumerate(fields)},
        "__slots__": () if extends_packed else HANDLE_SLOTS,
        "__init__": kind.__init__,  # Here, so that inspect.signature does not take that of __new__.
        "_packed_fields": specs,
        "_packed_own": own,
        "_packed_defaults": tuple(defaults),
    }
    made: type[T] = type(kind)(kind.__name__, (kind,) if extends_packed else (Packed, kind), namespace)  # type: ignore[misc]
    return made


def _refuse(kind: type, name: str) -> FieldSpec:
    hint = resolve_hint(kind, name)
    found = "of a type that is not known here" if hint is Any else inspect.formatannotation(hint)
    *allowed, last = (each.name for each in FIELD_TYPES.values())
    advice = f" {NO_ENTITY_HINT}" if Entity in get_args(hint) else ""
    raise BadValueError(
        f"{kind.__name__}.{name} cannot be packed: it is {found}, and an array holds only {', '.join(allowed)} or"
        f" {last}. Move the field to another component, or remove @packed.{advice}"
    )
