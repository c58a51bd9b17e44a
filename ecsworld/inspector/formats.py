"""How each type of field is turned into text and back. Nothing is evaluated: a field's type decides what text means."""

import enum
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, ClassVar, Literal, get_args, get_origin

import numpy as np

from ecsworld.colors import Color, to_color
from ecsworld.components import Collider, Name, RigidBody, collision, rigid_bodies
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, printable
from ecsworld.inspector.number_text import WHOLE, axis_text, number_text, parse_float, parse_int, to_degrees
from ecsworld.inspector.summaries import summary
from ecsworld.maths import Quat, Vec3, from_degrees
from ecsworld.serialization.type_hints import field_hint, union_members

MAX_TEXT = 500
"""A longer string is read-only, as is one that a line cannot hold."""
_LARGEST_INT = 2**63
_BUILT_IN_OPTIONS = {(Collider, "shape"): collision.SHAPES, (RigidBody, "shape"): rigid_bodies.SHAPES}
_COLOR_NAME = re.compile("colou?r|tint|emissive", re.IGNORECASE)


@dataclass(frozen=True)
class Format:
    """This one is read-only."""

    boxes: ClassVar[int] = 0
    """The text fields that edit it."""

    def texts(self, value: Any) -> tuple[str, ...]:
        return (summary(value),)

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        """The value with one box changed. Raises BadValueError."""
        raise NotImplementedError


@dataclass(frozen=True)
class BoolFormat(Format):
    pass


@dataclass(frozen=True)
class ChoiceFormat(Format):
    options: tuple[object, ...]

    def titles(self) -> list[str]:
        return [option if type(option) is str else summary(option) for option in self.options]

    def index(self, value: object) -> int | None:
        """By type too, since 1 == True."""
        return next((at for at, each in enumerate(self.options) if type(each) is type(value) and each == value), None)


@dataclass(frozen=True)
class TextFormat(Format):
    kind: type = str
    """Or a class of path."""
    boxes = 1

    def texts(self, value: Any) -> tuple[str, ...]:
        return (str(value),)

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        return self.kind(text)


@dataclass(frozen=True)
class NumberFormat(Format):
    whole: bool
    fractional: bool
    boxes = 1

    def texts(self, value: Any) -> tuple[str, ...]:
        return (number_text(float(value)) if isinstance(value, float | np.floating) else str(value),)

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        if self.fractional and not (self.whole and WHOLE.fullmatch(text.strip())):
            return parse_float(text)
        if not -_LARGEST_INT <= (number := parse_int(text)) < _LARGEST_INT:
            raise BadValueError("A whole number must fit in 64 bits.")
        return number


@dataclass(frozen=True)
class EntityFormat(Format):
    boxes = 1

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        """A number, or a name that only one entity has. 0 is no entity."""
        if WHOLE.fullmatch(digits := text.strip().removeprefix("#")):
            if (entity := Entity(int(digits))) and not world.alive(entity):
                raise BadValueError(f"There is no entity {summary(entity)}.")
            return entity
        named = [entity for entity, (name,) in world.query(Name) if name.value == text]
        if len(named) != 1:
            raise BadValueError(f"{len(named) or 'No'} entities are called {summary(text)}. Give a number.")
        return named[0]


@dataclass(frozen=True)
class VectorFormat(Format):
    boxes = 3

    def texts(self, value: Any) -> tuple[str, ...]:
        return tuple(map(axis_text, value))

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        vector = Vec3() if old is None else Vec3(*old)
        vector[box] = parse_float(text)
        return vector


@dataclass(frozen=True)
class RotationFormat(Format):
    typed: list[float] = field(default_factory=lambda: [0.0] * 3, compare=False)
    """Other angles give the same rotation, so these are shown for as long as they are true."""
    boxes = 3

    def texts(self, value: Any) -> tuple[str, ...]:
        return tuple(map(axis_text, self._degrees(value)))

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        degrees = [0.0] * 3 if old is None else list(self._degrees(old))
        degrees[box] = parse_float(text)
        self.typed[:] = degrees
        return from_degrees(*degrees)

    def _degrees(self, rotation: Quat) -> Sequence[float]:
        return self.typed if from_degrees(*self.typed) == rotation else to_degrees(rotation)


@dataclass(frozen=True)
class ColorFormat(Format):
    glows: bool
    """Whether its numbers may exceed 1."""
    boxes = 1

    def texts(self, value: Any) -> tuple[str, ...]:
        if all(0 <= part <= 1 for part in value):
            return ("#" + "".join(f"{round(part * 255):02x}" for part in value),)
        return (" ".join(map(axis_text, value)),)

    def parse(self, world: World, text: str, box: int, old: Any) -> object:
        if not re.match(r"[-+.0-9]+[\s,;]", text := text.strip()):
            return to_color(text)
        # Commas part the numbers only if nothing else does.
        parts = re.split(r"[,;]?\s+|;", text)
        return to_color([parse_float(part) for part in (parts if parts[1:] else text.split(","))], glow=self.glows)


def is_optional(kind: type, name: str) -> bool:
    return type(None) in union_members(field_hint(kind, name))


def format_of(kind: type, name: str, value: Any) -> Format:
    """The value's own type chooses among the members of a union. For None, the first that can be edited is taken."""
    members = union_members(field_hint(kind, name))
    if (choice := _choice(_BUILT_IN_OPTIONS.get((kind, name), ()), members, value)) is not None:
        return choice
    if _COLOR_NAME.search(name) and _is_color(value, members):
        return ColorFormat(glows=value is None or "emissive" in name or max(value) > 1)
    if value is None:
        formats = (_format_of_class(member, members) for member in members)
        return next((each for each in formats if each.boxes), Format())
    if _is_triple(value) and Vec3 in members:
        return VectorFormat()
    if type(value) is int or isinstance(value, np.integer):
        if not -_LARGEST_INT <= value < _LARGEST_INT:
            return Format()
        return _format_of_class(Entity if Entity in members else int, members if float in members else (int,))
    if isinstance(value, str | PurePath) and (len(text := str(value)) > MAX_TEXT or printable(text) != text):
        return Format()
    return _format_of_class(type(value), members)


def _format_of_class(kind: Any, members: tuple[Any, ...]) -> Format:
    if kind is Entity:
        return EntityFormat()
    if not isinstance(kind, type):
        return Format()
    if kind is int or kind is float or issubclass(kind, np.floating):
        return NumberFormat(whole=int in members, fractional=kind is not int or float in members)
    if kind is str or issubclass(kind, PurePath):
        return TextFormat(Path if issubclass(kind, Path) else kind)
    if issubclass(kind, Vec3):
        return VectorFormat()
    return RotationFormat() if kind is Quat else BoolFormat() if kind in (bool, np.bool_) else Format()


def _choice(known: Sequence[object], members: tuple[Any, ...], value: object) -> ChoiceFormat | None:
    """None unless the field has a closed list of values, and holds one of them."""
    options = list(known)
    for member in dict.fromkeys((*members, *([type(value)] if isinstance(value, enum.Enum) else ()))):
        if get_origin(member) is Literal:
            options += get_args(member)
        elif isinstance(member, type) and issubclass(member, enum.Enum) and not issubclass(member, enum.Flag):
            options += member
        elif member is bool and type(None) in members:
            options += [False, True]
    choice = ChoiceFormat((*[None] * (type(None) in members), *options))
    return choice if options and choice.index(value) is not None else None


def _is_color(value: Any, members: tuple[Any, ...]) -> bool:
    """Whole numbers above 1 are on a scale of the game's own, such as 0 to 255."""
    if value is None:
        return Color in members or Sequence[float] in members
    return _is_triple(value) and (max(value) <= 1 or any(isinstance(part, float) for part in value))


def _is_triple(value: Any) -> bool:
    return type(value) is tuple and len(value) == 3 and all(isinstance(part, int | float) for part in value)
