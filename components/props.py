import os
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar

from ecsworld.colors import to_color
from ecsworld.components.checked import Checked
from ecsworld.components.mesh import Mesh
from ecsworld.components.watched import Watched, optional
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.errors import BadValueError
from ecsworld.maths import to_bounded_number

_NOT_IN_PATHS = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")
"""The other surrogates are allowed: they stand for the bytes of a file name that is not UTF-8."""


def _to_model(value: object) -> object:
    if not isinstance(value, str | os.PathLike | Mesh):
        raise BadValueError(f"A prop's model is the path of a .glb or .gltf file, or a Mesh, not {value!r}.")
    if not isinstance(value, Mesh) and _NOT_IN_PATHS.search(os.fsdecode(value)):
        raise BadValueError(f"No file can be called {value!r}.")
    return value


def _to_clip(value: object) -> str | int:
    if not isinstance(value, str | Integral):
        raise BadValueError(f"An Animation's clip is a name, or a number from 0, not {value!r}.")
    return value if isinstance(value, str) else int(value)


@dataclass
class Prop(Watched):
    """Shows a glTF file or a Mesh at its entity's Transform. A relative path starts from the working folder."""

    model: str | os.PathLike[str] | Mesh
    _: KW_ONLY
    variant: str | None = None
    cast_shadows: bool = True

    _CONVERT: ClassVar[dict[str, Any]] = {"model": _to_model, "variant": optional(str), "cast_shadows": bool}


@dataclass(init=False)
class Primitive(Watched):
    """One drawn part of a prop, and a child of it. Only visible can be changed."""

    prop: Entity
    node_name: str
    material_name: str
    """As the model has them."""
    triangles: int
    visible: bool

    _CONVERT: ClassVar[dict[str, Any]] = {"visible": bool}

    def __init__(self, prop: Entity, node_name: str, material_name: str, triangles: int, visible: bool = True) -> None:
        # One by one, since update would give each instance its own copy of the keys.
        own = self.__dict__
        own["prop"], own["node_name"], own["material_name"] = prop, node_name, material_name
        own["triangles"], own["visible"] = triangles, visible


@dataclass
class Material(Watched):
    """Overrides the look of a prop, or of one primitive, which wins. None keeps the model's own."""

    color: str | Sequence[float] | None = None
    """Replaces the base colour, which tints the texture. "#rrggbb", a CSS name, or sRGB from 0 to 1."""
    _: KW_ONLY
    emissive: str | Sequence[float] | None = None
    """A glow. Its numbers may exceed 1."""
    opacity: float | None = None
    unlit: bool | None = None

    _CONVERT: ClassVar[dict[str, Any]] = {
        "color": optional(to_color),
        "emissive": optional(partial(to_color, glow=True)),
        "opacity": optional(partial(to_bounded_number, what="An opacity", low=0, high=1)),
        "unlit": optional(bool),
    }


@dataclass
class Light(Watched):
    """Shines from its entity's Transform: every way, or with an angle, in a cone along -z."""

    color: str | Sequence[float] = "white"
    _: KW_ONLY
    range: float = 12.0
    intensity: float = 1.0
    angle: float | None = None
    """Degrees from the cone's axis to its edge."""
    inner_angle: float | None = None
    """Degrees from the axis to where it starts to fade. None is 0.7 of angle."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "color": to_color,
        "range": partial(to_bounded_number, what="A light's range", low=0),
        "intensity": partial(to_bounded_number, what="A light's intensity", low=0),
        "angle": optional(partial(to_bounded_number, what="A light's angle", low=0, high=180)),
        "inner_angle": optional(partial(to_bounded_number, what="A light's inner_angle", low=0, high=180)),
    }


@dataclass(slots=True)
class Animation(Checked):
    """Plays a clip of its prop's model. Changing clip starts the new one and fades to it."""

    clip: str | int = ""
    """Its name, or its place in the model's list, from 0. With no name it is the model's rest pose."""
    _: KW_ONLY
    loop: bool = True
    speed: float = 1.0
    fade: float = 0.2
    """Seconds."""
    time: float = 0.0
    """Seconds into the clip. A clip that does not loop stops at its end, or at its start if it runs backwards."""
    begun: bool = field(default=False, init=False, repr=False, compare=False)
    """At time 0 and running backwards, this tells a clip that has finished from one that has yet to start."""
    once: bool = field(default=False, init=False, repr=False)
    """Whether `play` started the clip."""
    then: str | int | None = field(default=None, init=False, repr=False)
    """As `play` was given it. It stays while that clip loops."""
    finished: bool = field(default=False, init=False, repr=False, compare=False)
    """Whether a clip that does not loop is at its end, and that has been reported."""
    restarts: bool = field(default=False, init=False, repr=False, compare=False, metadata={"saved": False})
    """Tells posing to fade to the clip even if it is the same one."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "clip": _to_clip,
        "then": optional(_to_clip),
        "loop": bool,
        **{name: partial(to_bounded_number, what=f"An Animation's {name}") for name in ("speed", "fade", "time")},
    }

    def play(self, clip: str | int, *, then: str | int | None = None) -> None:
        """Plays a clip once, from its start, and then loops `then`, or with None holds the last pose."""
        clip, then = _to_clip(clip), None if then is None else _to_clip(then)
        if clip == "":
            raise BadValueError("play takes a clip, which is a name, or a number from 0, not ''.")
        self.switch(clip)
        self.once, self.then = True, then

    @property
    def busy(self) -> bool:
        """Whether a clip that `play` started has yet to end."""
        return self.once and not self.finished

    def switch(self, clip: str | int) -> None:
        """Like assigning clip, but it starts again even if it is the same one."""
        self.clip, self.time, self.then, self.restarts = clip, 0.0, None, True
        self.once = self.finished = self.begun = False

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            """Another clip ends what `play` began."""
            changes = name == "clip" and value != getattr(self, "clip", value)
            Checked.__setattr__(self, name, value)
            if changes:
                self.once, self.then, self.finished = False, None, False


@dataclass(frozen=True, slots=True)
class Fitting:
    """Placement that needs the loaded model: scaling to a height, resting on the ground and levelling the ground.

    Adding one to a prop that is already built fits it again.
    """

    height: float | None = None
    grounded: bool = False
    levels_ground: bool = False
    sink: float = 0.0
    """How far its lowest point lies below the ground."""


@dataclass(frozen=True, slots=True)
class Fitted:
    """The result of a Fitting, kept so that later changes by the game can be told apart from it."""

    y: float
    """Above the ground of its Resting, if it has one."""
    scale: float


@dataclass(slots=True)
class LevelsGround(Derived):
    """Marks a prop whose Fitting asks for a pad of level ground."""

    measured: object = None
    """The model that its pad was measured from, or None if it has no pad yet."""


@dataclass(frozen=True, slots=True)
class Hidden:
    """The nodes of a prop's model that its scene leaves out, by name."""

    nodes: tuple[str, ...]


@dataclass(slots=True)
class Resting:
    """Where a prop was put on the ground, so that it can follow when another prop levels that spot."""

    x: float
    z: float
    ground: float
