"""What is known of one prop as it stands in the world."""

from dataclasses import dataclass, field

from ecsworld.components.props import Fitting
from ecsworld.ecs.entity import Entity
from ecsworld.props.assets import ModelAsset
from ecsworld.props.poses import NO_PINS, REST


@dataclass(eq=False, slots=True)
class Placement:
    entity: Entity
    asset: ModelAsset
    built: bool = False
    primitives: dict[Entity, int] = field(default_factory=dict)
    """The number of the part that each one draws."""
    lights: dict[Entity, int] = field(default_factory=dict)
    """The node that each one sits at."""
    nodes: dict[int, Entity] = field(default_factory=dict)
    box_row: int | None = None
    """Its row in the PrimitiveTable while it collides as a box."""
    fitting: Fitting | None = None
    """The one that has been applied."""
    variant: int | None = None
    """The index of the material variant that its Prop names."""
    pose: int = REST
    clip: str | int | None = None
    """What its Animation asked for when the pose last looked."""
    fading: float = 0.0
    """How much of the pose before that clip is left."""
    pinned: tuple[int, int] = NO_PINS
    """The pins that keep that clip in place."""
    body_at: tuple[float, float] | None = None
    """Where its body last was, while it plays a travelling clip once."""
