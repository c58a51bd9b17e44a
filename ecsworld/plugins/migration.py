"""Rebuilds the objects of a reloaded plugin as instances of its new classes. The old objects are not changed.

A value that still suits its field is copied live, which preserves shared references and what a save cannot hold. Any
other is encoded and decoded by serialization, so that it is converted or kept just as in a save.
"""

import copy
import dataclasses
import enum
import inspect
import sys
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any

from ecsworld.ecs.packed.decorator import Packed, attributes_of
from ecsworld.plugins.finding import PluginError
from ecsworld.serialization.decoding import Decoder
from ecsworld.serialization.encoding import Encoder
from ecsworld.serialization.kept_fields import Kept, KeptFields
from ecsworld.serialization.type_hints import clear_class_caches
from ecsworld.serialization.value_types import is_named_tuple

_IMMUTABLE_SCALARS = (type(None), bool, int, float, str, bytes)
CONTAINERS = (list, dict, set, deque)


class InstanceMigrator:
    """`moves` maps the module name of each old version of a plugin to that of its new version."""

    def __init__(self, moves: Mapping[str, str], kept: KeptFields | None = None) -> None:
        self._moves = moves
        self._kept = KeptFields() if kept is None else kept
        # The saver reports what cannot be encoded or decoded.
        self._encoder, self._decoder = Encoder(self._kept, lambda _: None), Decoder(self._kept, lambda _: None)
        self._classes: dict[type, type] = {}
        # By the original's id. The original is held too, so that its id is not reused.
        self._migrated: dict[int, tuple[object, object]] = {}
        self._merged = 0
        """Counts the sets and dicts whose keys became equal when they lost the field that told them apart."""
        self._new_classes = classes_of_modules(set(moves.values())) if moves else {}

    def owns(self, kind: type) -> bool:
        """Whether a class belongs to a reloaded plugin."""
        return self._new_module(kind.__module__) is not None

    def class_for(self, kind: type) -> type:
        """The new version of a class. The class itself if it has not been reloaded, or has no new version."""
        if kind not in self._classes:
            root, module = self._new_module(kind.__module__) or ("", "")
            named = self._new_classes.get((root, kind.__qualname__), {})
            if module == kind.__module__ and not kind.__qualname__.startswith("setup.<locals>"):
                named = {}  # The module is the same, and only its setup has run again.
            # It may have been moved to another of the package's files.
            self._classes[kind] = named.get(module) or next(iter(named.values()), kind)
        return self._classes[kind]

    def migrate(self, value: Any) -> Any:
        if type(value) in _IMMUTABLE_SCALARS:
            return value
        if id(value) not in self._migrated:
            self.pair(value, self._rebuild(value))
        return self._migrated[id(value)][1]

    def pair(self, old: object, new: object) -> None:
        """Makes every reference to old migrate to new."""
        self._migrated[id(old)] = old, new

    def migrate_fields(self, old: Any, kind: type, ignored: Collection[str] = ()) -> tuple[dict[str, Any], Kept]:
        """Returns the values that suit the new class, and the rest, which the caller passes to keep."""
        values = old._asdict() if is_named_tuple(kind) else fields_of(old)
        before = {field.name: field for field in _dataclass_fields(type(old))}
        after = {field.name: field for field in _dataclass_fields(kind)}
        lost = {
            name for name in before if name not in after or _has_new_type(values.get(name), before[name], after[name])
        }
        lost |= values.keys() - set(getattr(kind, "_fields", values))
        earlier, live = self._kept.of(old), {}
        for name in (name for name in values if name not in lost and name not in ignored):
            merged, live[name] = self._merged, self.migrate(values[name])
            if self._merged > merged and name in after:
                self._merged = merged
                lost.add(name)
        found: dict[str, Any] = {}
        kept = Kept()
        if lost or earlier is not None:
            lost |= earlier.values.keys() if earlier else set()
            found, kept = self._decoder.decode_fields(kind, self._encoder.fields(old, lost.difference(ignored)))
        return {name: value for name, value in live.items() if name not in lost} | found, kept

    def keep(self, new: object, kept: Kept) -> None:
        self._decoder.keep(new, kept)

    def forget_old_objects(self) -> None:
        self._kept.forget(lambda kind: self.class_for(kind) is not kind)
        clear_class_caches()

    def fill(self, container: Any, items: Any) -> None:
        """Replaces a container's contents with the migrated items."""
        migrated: Any = [self.migrate(item) for item in (items.items() if isinstance(items, dict) else items)]
        container.clear()
        if isinstance(container, dict):
            for key, value in migrated:
                container[key] = value
        else:
            (container.update if isinstance(container, set) else container.extend)(migrated)
        self._merged += len(container) < len(migrated)

    def _new_module(self, module: object) -> tuple[str, str] | None:
        """The new version's top-level module, and its module that corresponds to this one."""
        for old, new in self._moves.items():
            if f"{module}.".startswith(f"{old}."):
                return new, new + str(module).removeprefix(old)
        return None

    def _rebuild(self, value: Any) -> Any:
        kind = self.class_for(type(value))
        if isinstance(value, type):
            return self.class_for(value)
        if isinstance(value, FunctionType):
            moved = self._new_module(value.__module__)
            return getattr(sys.modules.get(moved[1]), value.__qualname__, value) if moved else value
        if isinstance(value, MethodType):
            return getattr(self.migrate(value.__self__), value.__name__, value)
        if isinstance(value, enum.Enum):
            return value if kind is type(value) else _enum_member(kind, value)
        if isinstance(value, tuple) and hasattr(kind, "_fields") and hasattr(value, "_asdict"):
            values, kept = self.migrate_fields(value, kind)
            self.keep(named := kind(**values), kept)
            return named
        if type(value) in (tuple, frozenset):
            self._merged += len(made := kind(map(self.migrate, value))) < len(value)
            return made
        if kind is not type(value):
            return self._instance(value, kind)
        if isinstance(value, CONTAINERS):
            self.pair(value, new := copy.copy(value))
            self.fill(new, value)
            return new
        return value

    def _instance(self, old: Any, kind: Any) -> Any:
        immutable = issubclass(kind, int | float | str | bytes | tuple | frozenset)
        base = next(base for base in kind.__mro__ if not self.owns(base) and "__new__" in vars(base))
        try:
            new = base.__new__(kind, old) if immutable else base.__new__(kind)
        except TypeError:
            return old
        self.pair(old, new)
        if isinstance(old, CONTAINERS) and isinstance(new, CONTAINERS):
            self.fill(new, old)
        values, kept = self.migrate_fields(old, kind)
        for name, value in (_defaults(kind, values) | values).items():
            with suppress(AttributeError):  # A slot that the class has lost.
                object.__setattr__(new, name, value)
        self.keep(new, kept)
        return new


def fields_of(value: object) -> dict[str, Any]:
    """Every attribute of an instance, in slots or in its __dict__."""
    if isinstance(value, Packed):
        return attributes_of(value)
    members = (member for base in type(value).__mro__ for member in vars(base).items())
    slots = (name for name, member in members if inspect.ismemberdescriptor(member))
    held = {name: getattr(value, name) for name in slots if not name.startswith("__") and hasattr(value, name)}
    return held | getattr(value, "__dict__", {})


def _dataclass_fields(kind: type) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()


def _default(field: dataclasses.Field[Any]) -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()


def _defaults(kind: type, values: dict[str, Any]) -> dict[str, Any]:
    """The values for the attributes that the class has gained."""
    defaults = {field.name: _default(field) for field in _dataclass_fields(kind) if field.name not in values}
    if hasattr(kind, "__post_init__") or not dataclasses.is_dataclass(kind):
        defaults |= attributes_from_constructor(kind, values)
    for field in _dataclass_fields(kind):
        if defaults.get(field.name) is dataclasses.MISSING and field.init:
            raise PluginError(
                f"{kind.__name__} has gained the field {field.name!r}, and those in the game have no value for it."
                " Give it a default, or restart."
            )
    return {name: value for name, value in defaults.items() if value is not dataclasses.MISSING}


def _has_new_type(value: object, old: dataclasses.Field[Any], new: dataclasses.Field[Any]) -> bool:
    """Whether the annotation has changed, and the value has another type than the new default."""
    names = [field.type if isinstance(field.type, str) else getattr(field.type, "__name__", "") for field in (old, new)]
    if names[0] == names[1] or (default := _default(new)) is None or default is dataclasses.MISSING:
        return False
    return type(value).__name__ != type(default).__name__


def _enum_member(kind: Any, old: enum.Enum) -> object:
    with suppress(KeyError):
        return kind[old.name]
    with suppress(ValueError):
        return kind(old.value)
    raise PluginError(f"{kind.__name__}.{old.name} is gone, but the game still holds one. Put it back, or restart.")


def attributes_from_constructor(kind: type, values: dict[str, Any]) -> dict[str, Any]:
    """Constructs a throwaway instance, since only a constructor knows which attributes it sets beyond the fields.

    Its arguments are a guess: copies of the old attributes with the same names. So a failure is no fault of the plugin,
    and gives no attributes.
    """
    try:
        names = inspect.signature(kind).parameters
        return fields_of(kind(**{name: copy.copy(values[name]) for name in names if name in values}))
    except Exception:
        return {}


def classes_of_modules(roots: set[str]) -> dict[tuple[str, str], dict[str, type]]:
    """The classes under these top-level modules: by that module and qualified name, then by their own module.

    It walks every class in the process, once for each reload, because a class that is defined inside a function such
    as setup is no attribute of its module.
    """
    kinds, seen = [object], {id(object)}  # By id, because a metaclass may make its classes unhashable.
    for kind in kinds:
        for child in type.__subclasses__(kind):
            if id(child) not in seen:
                seen.add(id(child))
                kinds.append(child)
    found: dict[tuple[str, str], dict[str, type]] = {}
    for kind in kinds:
        module = vars(kind).get("__module__")
        for root in roots if isinstance(module, str) else ():
            if f"{module}.".startswith(f"{root}."):
                # dataclass(slots=True) leaves an earlier class of the same name behind, and @packed a base.
                named = found.setdefault((root, kind.__qualname__), {})
                if kind not in named.get(str(module), object).__mro__:
                    named[str(module)] = kind
    return found
