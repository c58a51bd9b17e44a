"""What a scene file asks for, checked and in one form. Angles are degrees and colours are sRGB."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from ecsworld.colors import Color
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import Cell
from ecsworld.scene.problems import Problem, ProblemKind, SceneSource

Triple: TypeAlias = tuple[float, float, float]
Coordinates: TypeAlias = tuple[float, float] | Triple
"""(x, z) on the ground, or (x, y, z)."""
ColliderShape: TypeAlias = Literal["mesh", "box", "none"]


@dataclass(frozen=True, slots=True)
class WorldSpec:
    """None is "not given"."""

    seed: int | None = None
    terrain: str | None = None
    """The name as it is registered."""
    mode: str | None = None
    hours: float | None = None
    day_length: float | None = None
    sun_tilt: float | None = None
    skybox: tuple[Path, ...] | None = None
    """+x, -x, +y, -y, +z, -z."""
    weather: str | None = None
    animals: bool = True


@dataclass(frozen=True, slots=True)
class PlayerSpec:
    """None is "not given"."""

    position: Coordinates | None = None
    look_at: Coordinates | str | None = None
    flying: bool | None = None
    model: Path | None = None
    height: float | None = None


@dataclass(frozen=True, slots=True)
class MaterialSpec:
    """None leaves the model's own value."""

    color: Color | None = None
    emissive: Color | None = None
    opacity: float | None = None
    unlit: bool | None = None


@dataclass(frozen=True, slots=True)
class AnimationSpec:
    clip: str
    loop: bool = True
    speed: float = 1.0


@dataclass(frozen=True, slots=True)
class RepeatSpec:
    count: Cell
    step: Triple

    @property
    def total(self) -> int:
        return math.prod(self.count)


@dataclass(frozen=True, slots=True)
class ScatterSpec:
    count: int
    radius: float
    spacing: float = 0.0
    on: tuple[str, ...] = ()
    """The names of the blocks that a copy may stand on. With none, any will do."""


@dataclass(frozen=True, slots=True)
class PropSpec:
    key: KeyPath
    model: Path
    name: str | None = None
    position: Coordinates = (0.0, 0.0)
    rotation: Triple = (0.0, 0.0, 0.0)
    height: float | None = None
    scale: Triple = (1.0, 1.0, 1.0)
    parent: str | None = None
    cast_shadows: bool = True
    variant: str | None = None
    material: MaterialSpec | None = None
    components: tuple[object, ...] = ()
    collider: ColliderShape = "mesh"
    level_ground: bool = False
    sink: float = 0.0
    hide: tuple[str, ...] = ()
    animation: AnimationSpec | None = None
    carve: bool = False
    later_tables: int = 0
    """With carve, how many boxes and structures come after it in the file."""
    repeat: RepeatSpec | None = None
    scatter: ScatterSpec | None = None
    height_range: tuple[float, float] | None = None
    """Only with scatter. height is then its middle."""
    copied: bool = False
    """Whether it or one of its ancestors has repeat or scatter."""
    raw_table: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Its TOML table, as parsed. Versions of the scene share it, so it must not be changed."""


@dataclass(frozen=True, slots=True)
class LightSpec:
    key: KeyPath
    name: str | None
    parent: str | None
    position: Triple
    color: Color
    range: float
    intensity: float
    direction: Triple | None
    """Of length 1. None for a light that shines every way."""
    angle: float
    """From a spot light's axis to its edge."""
    repeat: RepeatSpec | None = None
    copied: bool = False
    raw_table: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class EntitySpec:
    """An entity with no model."""

    key: KeyPath
    name: str | None = None
    parent: str | None = None
    position: Coordinates = (0.0, 0.0)
    rotation: Triple = (0.0, 0.0, 0.0)
    scale: Triple = (1.0, 1.0, 1.0)
    components: tuple[object, ...] = ()
    repeat: RepeatSpec | None = None
    scatter: ScatterSpec | None = None
    copied: bool = False
    raw_table: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class BoxSpec:
    """A box of blocks, with both corners included."""

    key: KeyPath = field(compare=False)
    low: Cell
    high: Cell
    block: str
    """As written. It may be a mix."""
    repeat: RepeatSpec | None = None

    @property
    def size(self) -> Cell:
        x, y, z = (high - low + 1 for low, high in zip(self.low, self.high, strict=True))
        return x, y, z


@dataclass(frozen=True, slots=True)
class StructureSpec:
    key: KeyPath = field(compare=False)
    file: Path
    position: Coordinates = (0.0, 0.0)
    quarter_turns: int = 0
    """Clockwise from above, as Region.rotated takes them."""
    sink: int = 0
    level_ground: bool = False
    carve: bool = True
    repeat: RepeatSpec | None = None


ObjectSpec: TypeAlias = PropSpec | LightSpec | EntitySpec
BlocksSpec: TypeAlias = BoxSpec | StructureSpec


def scatter_of(spec: ObjectSpec) -> ScatterSpec | None:
    return None if isinstance(spec, LightSpec) else spec.scatter


def copies_per_parent(spec: ObjectSpec) -> int:
    scatter = scatter_of(spec)
    return spec.repeat.total if spec.repeat else scatter.count if scatter else 1


@dataclass(frozen=True, slots=True)
class Scene:
    """One version of a scene file."""

    path: Path
    """Absolute."""
    source: SceneSource
    world: WorldSpec
    player: PlayerSpec
    props: tuple[PropSpec, ...]
    """In the file's order, except that a parent comes before its children."""
    lights: tuple[LightSpec, ...]
    problems: tuple[Problem, ...]
    entities: tuple[EntitySpec, ...] = ()
    objects: tuple[ObjectSpec, ...] = field(default=(), compare=False, repr=False)
    """The props, entities and lights together, parents first."""
    blocks: tuple[BlocksSpec, ...] = ()
    """The boxes and the structures, in the file's order."""
    text: str = field(default="", compare=False, repr=False)
    """Decoded, with lines that end in \\n, and otherwise as the user wrote it."""
    sections: dict[str, dict[str, Any]] = field(default_factory=dict, compare=False, repr=False)
    """The parsed text of each prop and light, cached for reading the next version."""

    @property
    def structures(self) -> tuple[StructureSpec, ...]:
        return tuple(spec for spec in self.blocks if isinstance(spec, StructureSpec))

    def problem(self, key_path: KeyPath, message: str, kind: ProblemKind = "error") -> Problem:
        """Describes a problem found after reading. It is not added to `problems`."""
        return self.source.problem(key_path, message, kind)
