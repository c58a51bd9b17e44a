"""Every Transform's world matrix, in arrays."""

import numpy as np

from ecsworld.components import Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows
from ecsworld.physics.hierarchy import FIELDS
from ecsworld.voxel.layout import Array


class Transforms(Rows):
    local: Array
    parents: Array
    """Rows; -1 for none."""
    dirty: Array
    matrices: Array
    states: Array
    """MOVED where the last TRANSFORM stage changed the matrix."""
    chain: Array

    def __init__(self) -> None:
        super().__init__(
            local=(np.float64, (FIELDS,)),
            parents=(np.int32, ()),
            dirty=(np.bool_, ()),
            matrices=(np.float64, (4, 4)),
            states=(np.uint8, ()),
            chain=(np.int32, ()),
        )
        self.row_of: dict[Entity, int] = {}
        self.polled: Array | None = None
        """The rows of the transforms that have been handed out; None when that must be worked out again."""

    def store(self, entity: Entity, transform: Transform) -> None:
        row = self.row_of[entity]
        self.local[row], self.dirty[row] = (*transform.position, *transform.rotation, *transform.scale), True

    def stop_polling(self, entity: Entity, handed_out: dict[Entity, Transform]) -> None:
        """For built-in code that was the only one to see a Transform, and has finished with it."""
        self.store(entity, handed_out.pop(entity))
        self.polled = None
