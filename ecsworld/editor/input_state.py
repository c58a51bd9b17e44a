"""What prop mode's controls remember from one tick to the next."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity
from ecsworld.editor.pointing import Sight


@dataclass(slots=True)
class EditorInputState:
    sight: Sight | None = None
    aimed: Entity | None = None
    repeat_at: float | None = None
    """While a nudge, turn or resize key is held, the time of its next repeat."""
