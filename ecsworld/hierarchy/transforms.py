"""Every Transform's world matrix, in arrays."""

from typing import cast

import numpy as np

from ecsworld.components import Parent
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.packed.field_arrays import WRITTEN
from ecsworld.ecs.packed.table import PackedTable
from ecsworld.ecs.packed.vector_arrays import QuatArray
from ecsworld.ecs.rows import Rows, column
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Quat, Vec3, affine_matrix
from ecsworld.physics.matrices import take_changes, update_matrices


class Transforms(Rows):
    """Extra columns for the packed Transforms: an entity has the same row in both.

    A matrix is kept as a basis and an origin, so that moving without turning touches a quarter of the memory.
    """

    parents = column(np.int32, fill=-1)
    """Each one's parent row; -1 for none."""
    dirty = column(np.bool_, fill=True)
    """Whether it is new or has a new parent, so that its matrix means nothing yet."""
    bases = column(np.float64, 3, 3)
    origins = column(np.float64, 3)
    states = column(np.uint8)
    """What the last TRANSFORM stage did to the matrix: SHIFTED, TURNED, both or neither."""
    _visited = column(np.bool_)
    _chain = column(np.int32)

    def __init__(self, table: PackedTable) -> None:
        super().__init__()
        self._table, table.extension = table, self
        self.row_of = table.row_of
        self._rotations = cast(QuatArray, table.by_name["rotation"])
        self.any_changed = False
        """Whether any of the states is set."""
        self._children: Array | None = None
        """The rows that have a parent. None when that has changed."""
        self.offsets: dict[Entity, Vec3] = {}
        """Added to these entities' positions in the next update only, to draw them between two fixed steps."""
        self._last_offsets: dict[Entity, Vec3] = {}
        self.reserve(len(table.live))

    def __len__(self) -> int:
        return len(self._table)

    def release(self, row: int) -> None:
        self._set_parent(row, -1)

    def matrix(self, row: int) -> Array:
        """A 4 x 4 copy."""
        return affine_matrix(self.bases[row], self.origins[row])

    def rotation(self, entity: Entity) -> Quat:
        """A copy of its own rotation. Reading the Transform's would have that watched for changes from then on."""
        return self._rotations.peek(self.row_of[entity])

    def written(self, entity: Entity) -> list[bool]:
        """Whether its position, its rotation and its scale have been written to since the last update."""
        return [array.changed.item(self.row_of[entity]) & WRITTEN != 0 for array in self._table.arrays]

    def update(self) -> None:
        """Recomputes the matrices of the Transforms that have changed, and of their descendants."""
        table, states = self._table, self.states[: self._table.end]
        position, rotation, scale = table.arrays
        offsets, last, self.offsets, row_of = self.offsets, self._last_offsets, {}, self.row_of
        self._last_offsets = offsets = {it: offset for it, offset in offsets.items() if it in row_of and any(offset)}
        for entity in offsets.keys() | last.keys():
            if entity in row_of and offsets.get(entity) != last.get(entity):
                self.dirty[row_of[entity]] = True
        self.any_changed = take_changes(
            position.changed, rotation.changed, scale.changed, self.dirty, table.live, states
        )
        if not self.any_changed:
            return
        if self._children is None:
            self._children = np.flatnonzero(self.parents[: table.end] >= 0)
        true_positions = {row_of[entity]: position.values[row_of[entity]].copy() for entity in offsets}
        for entity, offset in offsets.items():
            position.values[row_of[entity]] += tuple(offset)
        update_matrices(
            position.values, rotation.values, scale.values, self.parents, states, np.flatnonzero(states != 0),
            self._children, self.bases, self.origins, self._visited, self._chain,
        )  # fmt: skip
        for row, true_position in true_positions.items():
            position.values[row] = true_position

    def relink(self, world: World, entity: Entity) -> None:
        """Updates parent rows. The children of an entity with no Transform, such as a group, link to its parent."""
        pending, row_of = [entity], self.row_of
        while pending:
            if (member := pending.pop()) not in row_of:
                pending += world.children(member)
                continue
            parent, row = world.try_get(member, Parent), row_of[member]
            while parent is not None and parent.entity not in row_of:
                parent = world.try_get(parent.entity, Parent)
            self._set_parent(row, -1 if parent is None else row_of[parent.entity])

    def close(self) -> None:
        self._table.extension = None

    def _set_parent(self, row: int, parent: int) -> None:
        if (self.parents.item(row) < 0) != (parent < 0):
            self._children = None
        self.parents[row], self.dirty[row] = parent, True
