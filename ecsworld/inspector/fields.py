"""Reads and assigns one field of one entity's component."""

import dataclasses
from contextlib import suppress
from enum import Enum
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.inspector.formats import Format, TextFormat, format_of, is_optional
from ecsworld.inspector.summaries import MAX_ATTRIBUTES, attribute_names, reason
from ecsworld.maths import WORLD_LIMIT, Quat, Vec3
from ecsworld.serialization.type_hints import is_engine_class

_UNREAD = object()
_IMMUTABLE = frozenset({type(None), bool, int, float, str})


def field_names(component: object) -> list[str]:
    """A plugin's properties count too. What a built-in class keeps out of its repr is internal."""
    kind, names = type(component), attribute_names(component)
    if is_engine_class(kind) and dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind) if each.repr and each.name in names]
    members = (pair for base in kind.__mro__ for pair in vars(base).items())
    names += [name for name, member in members if isinstance(member, property) and name[:1] != "_"]
    return list(dict.fromkeys(names))[:MAX_ATTRIBUTES]


class LiveField:
    """It looks its component up each time, since that may be replaced. With no name, it is the whole component."""

    def __init__(self, world: World, entity: Entity, kind: type, name: str, editable: bool) -> None:
        self.world, self.entity, self.kind, self.name = world, entity, kind, name
        member = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
        self._editable = editable and bool(name) and not (isinstance(member, property) and member.fset is None)
        self.optional = self._editable and is_optional(kind, name)
        self.value: Any = _UNREAD
        self.format = Format()
        self.texts: tuple[str, ...] = ()
        self.unreadable = False

    def poll(self) -> bool:
        """Reads it again. Returns whether it may look different."""
        before = self.format, self.texts
        try:
            value, old = self._read(), self.value
            same_type = type(value) is type(old)
            if same_type and _is_plain(value) and (value is old or value == old):
                return False
            self.value, self.unreadable = value, False
            if not (same_type and type(value) in (float, Vec3, Quat)):
                found = format_of(self.kind, self.name, value) if self._editable else Format()
                self.format = self.format if found == self.format else found
            boxes = self.format.boxes
            self.texts = ("",) * boxes if value is None and boxes else self.format.texts(value)
        except (Exception, SystemExit) as error:  # A plugin's property may raise anything.
            self.value, self.unreadable, self.format, self.texts = _UNREAD, True, Format(), (reason(error),)
            return (self.format, self.texts) != before
        return (self.format, self.texts) != before or not same_type or type(value) is tuple

    def enter(self, text: str, box: int) -> str:
        """Assigns what was typed into one of its boxes. Returns why that was refused, or nothing."""
        self.poll()  # The other boxes keep the values that they have now.
        if box >= self.format.boxes:
            return "It holds another type of value now."
        if self.optional and not text.strip() and self.format.boxes == 1 and not isinstance(self.format, TextFormat):
            return self.assign(None)
        try:
            return self.assign(self.format.parse(self.world, text, box, self.value))
        except BadValueError as error:
            return reason(error)

    def assign(self, value: object) -> str:
        """Returns why it was refused, or nothing."""
        component: object = self.world.try_get(self.entity, self.kind)
        if component is None:
            return f"The entity has no {self.kind.__name__} any more."
        # A save treats a larger number in a built-in component as damage.
        if is_engine_class(self.kind) and _magnitude(value) > WORLD_LIMIT:
            return f"It must be within {WORLD_LIMIT:,} of 0."
        old = _UNREAD
        try:
            old = self._read()
            setattr(component, self.name, value)
        except dataclasses.FrozenInstanceError:
            return f"{self.kind.__name__} is frozen, so its fields cannot be changed."
        except (Exception, SystemExit) as error:  # A plugin's setter may raise anything.
            self._put_back(component, old)
            return reason(error)
        return ""

    def _put_back(self, component: object, old: object) -> None:
        """A setter may store a value before it checks that."""
        with suppress(Exception, SystemExit):
            if old is not _UNREAD and self._read() != old:
                setattr(component, self.name, old)

    def _read(self) -> Any:
        """A vector or a rotation is copied, since the component's own may change in place."""
        component: object = self.world.get(self.entity, self.kind)
        value: Any = getattr(component, self.name) if self.name else component
        return Vec3(value) if isinstance(value, Vec3) else Quat(value) if type(value) is Quat else value


def _is_plain(value: Any) -> bool:
    """Whether an equal value looks the same, and comparing is quick."""
    if type(value) is tuple:
        return len(value) <= 4 and _IMMUTABLE.issuperset(map(type, value))
    return type(value) in _IMMUTABLE or isinstance(value, (Vec3, Quat, Enum))


def _magnitude(value: object) -> float:
    numbers = value if isinstance(value, Vec3 | tuple) else (value,)
    return max((abs(number) for number in numbers if isinstance(number, float)), default=0)
