"""The props that level the ground."""

from dataclasses import dataclass, field

from ecsworld.ecs.entity import Entity
from ecsworld.props.models.prepared import PreparedModel


@dataclass(slots=True)
class LevellingProps:
    models: dict[Entity, PreparedModel | None] = field(default_factory=dict)
    """For each, the model that its pad was measured from, or None if it has no pad yet."""
    removed: list[Entity] = field(default_factory=list)
    """Those whose pads are still to be removed."""
