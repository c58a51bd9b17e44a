"""Every Transform's world matrix, in arrays."""

import math
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld.components import Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.maths import Quat, Vec3
from ecsworld.physics.matrices import FIELDS, ROTATION, SCALE

_IDENTITY = [*Vec3(0), *Quat(), *Vec3(1)]


class Transforms(Rows):
    local = column(np.float64, FIELDS)
    parents = column(np.int32)
    """Each one's parent row; -1 for none."""
    dirty = column(np.bool_)
    matrices = column(np.float64, 4, 4)
    states = column(np.uint8)
    """MOVED where the last TRANSFORM stage changed the matrix."""
    chain = column(np.int32)
    """Scratch space for update_matrices."""

    def __init__(self) -> None:
        super().__init__()
        self.row_of: dict[Entity, int] = {}
        self.awake: dict[int, Transform] = {}
        """The Transforms that are polled for changes, by row."""
        self.polls = 0

    def reset_bad(self) -> list[str]:
        """Restores the last valid values of each invalid Transform. Returns an error message for each."""
        found = []
        for entity, row in self.row_of.items():
            transform = self.awake.get(row)
            if transform is not None and not _is_valid([*transform.position, *transform.rotation, *transform.scale]):
                found.append(
                    f"The Transform of entity {entity} holds NaN, infinity or a zero rotation: {transform}."
                    " Normalising a zero vector is the usual cause."
                )
                # One that was invalid before it was spawned has no valid values to go back to.
                good = self.local[row].tolist() if _is_valid(self.local[row].tolist()) else _IDENTITY
                transform.position, transform.scale = Vec3(*good[:ROTATION]), Vec3(*good[SCALE:])
                transform.rotation = Quat(*good[ROTATION:SCALE])
        return found


def _is_valid(numbers: list[float]) -> bool:
    return all(map(math.isfinite, numbers)) and any(numbers[ROTATION:SCALE])


@dataclass(frozen=True, slots=True)
class TransformLink:
    """A Transform's reference to its row."""

    table: Transforms
    row: int

    def wake(self, transform: Transform) -> None:
        self.table.awake[self.row] = transform

    def world_matrix(self) -> glm.dmat4 | None:
        """None while the matrix is out of date."""
        table = self.table
        return None if table.dirty[self.row] else glm.dmat4(*table.matrices[self.row].T.ravel().tolist())
