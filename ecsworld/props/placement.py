"""The component that holds a prop's runtime state. It is not in components/, which cannot import a ModelAsset."""

from dataclasses import dataclass, field

from ecsworld.components.props import Fitting
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.props.assets import ModelAsset
from ecsworld.props.poses import AT_REST, NO_PINS, REST


@dataclass(eq=False, slots=True)
class Placement(Derived):
    """An entity with a Prop has one from when its model is requested."""

    entity: Entity
    asset: ModelAsset
    built: bool = False
    primitives: dict[Entity, int] = field(default_factory=dict)
    """The index of the model's part that each one draws."""
    lights: dict[Entity, int] = field(default_factory=dict)
    """The index of each one's node."""
    nodes: dict[int, Entity] = field(default_factory=dict)
    box_row: int | None = None
    """Its row in the PrimitiveTable while it collides as a box."""
    fitting: Fitting | None = None
    """The Fitting that was last applied."""
    variant: int | None = None
    """The index of the material variant that its Prop names."""
    pose: int = REST
    clip: str | int | None = None
    """The clip that its Animation named at the last update."""
    clock: float | None = None
    """The time that the animation system last gave its Animation. Any other value was set by a plugin."""
    playback: tuple[int, float, float] = AT_REST
    """Its pose's row of `PoseTable.playback`, which is slow to read one prop at a time."""
    fading: float = 0.0
    """The weight of the previous pose in a crossfade, from 1 down to 0."""
    pinned: tuple[int, int] = NO_PINS
    """The range of pins that cancel the clip's root motion."""
    body_at: tuple[float, float] | None = None
    """Its body's last x and z, while it plays a clip with root motion once."""
