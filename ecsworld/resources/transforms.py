"""Every Transform's world matrix, in arrays."""

from dataclasses import dataclass

import numpy as np
from pyglm import glm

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
        self.awake: dict[int, Transform] = {}
        """By row, those that may have been changed."""
        self.rounds = 0


@dataclass(frozen=True, slots=True)
class Link:
    """What a Transform knows of the table."""

    table: Transforms
    row: int

    def wake(self, transform: Transform) -> None:
        self.table.awake[self.row] = transform

    def world_matrix(self) -> glm.dmat4 | None:
        """None until it has been worked out."""
        table = self.table
        return None if table.dirty[self.row] else glm.dmat4(*table.matrices[self.row].T.ravel().tolist())
