"""What prop mode's controls remember from one tick to the next."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity
from ecsworld.editor.picking import ViewRay


@dataclass(slots=True)
class EditorInputState:
    ray: ViewRay | None = None
    aimed: Entity | None = None
    repeat_at: float | None = None
    """While a nudge, turn or resize key is held, the time of its next repeat."""
