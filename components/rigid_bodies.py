"""Rigid bodies: props that fall, roll and tumble."""

from dataclasses import KW_ONLY, dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.components.watched import optional
from ecsworld.ecs.packed.decorator import packed
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Vec3, to_bounded_number, to_vec3

SHAPES = ("hull", "box", "sphere", "cylinder")
SMALLEST_MASS = 0.001


def _to_shape(value: object) -> str:
    if str(value).casefold() not in SHAPES:
        raise BadValueError(f"A rigid body's shape is one of {', '.join(SHAPES)}, not {value!r}.")
    return str(value).casefold()


@packed
@dataclass
class Motion:
    """The part of a RigidBody that changes on every step. It is packed, so that a step writes all of them at once."""

    velocity: Vec3 = field(default_factory=Vec3)
    spin: Vec3 = field(default_factory=Vec3)
    edited: bool = False
    """Assigned with any other field of the RigidBody. Only its change flag is read."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "velocity": partial(to_vec3, what="A rigid body's velocity"),
        "spin": partial(to_vec3, what="A rigid body's spin"),
    }


@dataclass
class RigidBody(Checked):
    """Makes its entity's prop fall, roll and tumble. What is assigned is checked, and applies from the next step."""

    shape: str = "hull"
    _: KW_ONLY
    mass: float | None = None
    """Kilograms. None takes it from the volume. A block of water weighs 1,000."""
    bounce: float = 0.0
    """The part of its speed that it keeps after a hit."""
    friction: float = 0.6
    velocity: Vec3 = field(default_factory=Vec3)
    """Of its centre of mass, in blocks a second."""
    spin: Vec3 = field(default_factory=Vec3)
    """Radians a second, about the world's axes."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "shape": _to_shape,
        "mass": optional(partial(to_bounded_number, what="A rigid body's mass", low=SMALLEST_MASS)),
        "bounce": partial(to_bounded_number, what="A rigid body's bounce", low=0, high=1),
        "friction": partial(to_bounded_number, what="A rigid body's friction", low=0),
        **Motion._CONVERT,
    }

    def __getstate__(self) -> dict[str, Any]:
        """A copy belongs to no entity."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            self._assign(name, value)

    def _assign(self, name: str, value: object) -> None:
        if name in Motion._CONVERT:
            setattr(motion_of(self), name, value)
        elif name not in self._CONVERT:
            raise AttributeError(f"RigidBody.{name} cannot be set.{did_you_mean(name, self._CONVERT)}")
        else:
            vars(self)[name] = self._CONVERT[name](value)
            motion_of(self).edited = True

    # A type checker that saw __setattr__ would accept any attribute.
    if not TYPE_CHECKING:
        __setattr__ = _assign


def motion_of(rigid: RigidBody) -> Motion:
    if "_motion" not in vars(rigid):
        vars(rigid)["_motion"] = Motion()
    motion: Motion = vars(rigid)["_motion"]
    return motion


def _motion_field(name: str) -> property:
    def read(rigid: RigidBody) -> Vec3:
        vector: Vec3 = getattr(motion_of(rigid), name)
        return vector

    return property(read, lambda rigid, value: rigid._assign(name, value))


for _name in Motion._CONVERT:
    setattr(RigidBody, _name, _motion_field(_name))
