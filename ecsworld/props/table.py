"""The world matrix and bounds of every primitive, in arrays. Collision and the renderer both read them."""

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, affine_matrix
from ecsworld.physics.spatial_hash import ENTRY_FIELDS, LAYER, SpatialHash, empty_grid, query_region, update_entries
from ecsworld.physics.sweep import Box
from ecsworld.props.bounds import update_bounds
from ecsworld.props.placement import Placement
from ecsworld.props.poses import REST, PoseTable

EMPTY_BOX = (np.inf,) * 3 + (-np.inf,) * 3


class PrimitiveTable(Rows):
    """A row for each primitive of each prop, and one for each prop that collides as a box."""

    transform_rows = column(np.int64)
    """The prop's row in the Transforms, or -1 if it has no Transform."""
    offsets = column(np.float64, 4, 4)
    """Matrices from the primitive's space to the prop's."""
    local_boxes = column(np.float64, 6)
    flipped = column(np.bool_)
    """Whether the skin mirrors the primitive."""
    dirty = column(np.bool_)
    """Whether the world matrix and bounds need updating, even if the Transform has not moved."""
    bases = column(np.float64, 3, 3)
    origins = column(np.float64, 3)
    """With bases, the world matrices."""
    _relative = column(np.float64, 9)
    """The origin and the bounds, from the Transform's origin. They stay the same until it turns."""
    boxes = column(np.float64, 6)
    """World bounds, as low x, y, z and high x, y, z."""
    grid_links = column(np.int64, ENTRY_FIELDS)
    stamps = column(np.int64)
    """The table's version when the row last moved, changed its shape or was removed."""
    revisions = column(np.int64)
    """The table's revision when the row was last removed or restyled. The light flood reads it, beside stamps."""
    # Change flags for a renderer, which clears them. With no renderer they just stay set.
    moved = column(np.uint8)
    """SHIFTED and TURNED, set when the world matrix and bounds are updated."""
    restyled = column(np.bool_)
    """Set when the row changes owner, pose, material or visibility."""
    _scratch = column(np.int64)

    def __init__(self, transforms: Transforms) -> None:
        super().__init__()
        self.owners: dict[int, tuple[Placement, Entity | None]] = {}
        """The prop and the primitive entity of each row. The entity is None for a collision box."""
        self.version = 0
        """Goes up with each change to stamps."""
        self.revision = 0
        """Goes up with each change to revisions."""
        self.reshaped: set[int] = set()
        """The rows that have changed owner, visibility or Collider. Collision takes them."""
        self.unseen: set[Entity] = set()
        """The props that are left out of the picture, though nothing else about them changes."""
        self._row_of: dict[Entity, int] = {}
        self._transforms = transforms
        self._grid = empty_grid()

    def add_primitive(self, placement: Placement, child: Entity, part: int) -> None:
        self._row_of[child], placement.primitives[child] = self._add(placement, child), part

    def remove_primitive(self, child: Entity) -> None:
        if (row := self._row_of.pop(child, None)) is not None:
            placement = self._remove(row)
            placement.asset.poses.part_rows[placement.pose, placement.primitives.pop(child)] = -1

    def add_box(self, placement: Placement) -> None:
        row = placement.box_row = self._add(placement, None)
        self.offsets[row], self.local_boxes[row] = np.identity(4), placement.asset.prepared.bounds.ravel()
        self.link_transform(placement)
        if (transform := self.transform_rows.item(row)) >= 0 and not self._transforms.dirty[transform]:
            self.update(row)

    def remove_box(self, placement: Placement) -> None:
        if placement.box_row is not None:
            self._remove(placement.box_row)
            placement.box_row = None

    def link_transform(self, placement: Placement) -> None:
        """Points a prop's rows at its Transform, which may have been replaced."""
        transform = self._transforms.row_of.get(placement.entity, -1)
        for row in (*map(self._row_of.get, placement.primitives), placement.box_row):
            if row is not None:
                self.transform_rows[row], self.dirty[row] = transform, True
                if transform < 0:
                    self._reshape(row)

    def link_pose(self, placement: Placement) -> None:
        """Points a prop's rows at its pose."""
        poses, pose = placement.asset.poses, placement.pose
        for child, part in placement.primitives.items():
            row = self._row_of[child]
            self.offsets[row], self.local_boxes[row] = poses.offsets[pose, part], poses.boxes[pose, part]
            self.flipped[row], self.dirty[row], self.restyled[row] = poses.flipped[pose, part], True, True
            if pose != REST:
                poses.part_rows[pose, part] = row

    def copy_poses(self, poses: PoseTable, pose_rows: Array) -> None:
        """Copies poses that have just been updated to the rows that are linked to them."""
        part_rows = poses.part_rows[pose_rows]
        linked, parts = part_rows >= 0, part_rows.shape[1]
        rows, source = part_rows[linked], (pose_rows[:, None] * parts + np.arange(parts))[linked]
        self.offsets[rows] = poses.offsets.reshape(-1, 4, 4).take(source, axis=0)
        self.local_boxes[rows] = poses.boxes.reshape(-1, 6).take(source, axis=0)
        self.flipped[rows], self.dirty[rows] = poses.flipped.take(source), True

    def mark_restyled(self, placement: Placement) -> None:
        self.revision += 1
        for child in placement.primitives:
            self.restyled[self._row_of[child]], self.revisions[self._row_of[child]] = True, self.revision

    def mark_reshaped(self, placement: Placement) -> None:
        for child in placement.primitives:
            self._reshape(self._row_of[child])
        if placement.box_row is not None:
            self._reshape(placement.box_row)

    def changed_since(self, version: int) -> Array:
        """A mask of the rows that have moved, changed their shape or been removed. A removed row's box is empty."""
        return self.stamps[: self.end if version != self.version else 0] > version

    def update(self, row: int | None = None) -> None:
        """Updates the world matrices and bounds of every row, or of one."""
        transforms, (first, end) = self._transforms, (0, self.end) if row is None else (row, row + 1)
        updated, count = update_bounds(
            transforms.bases, transforms.origins, transforms.states, self.transform_rows, self.dirty, self.offsets,
            self.local_boxes, self.bases, self._relative, self.origins, self.boxes, self.moved, self.stamps,
            self.version + 1, first, end, self._scratch,
        )  # fmt: skip
        self.version += updated
        if count:
            update_entries(*self._grid, self.grid_links, self.boxes, self._scratch[:count])

    @property
    def grid(self) -> SpatialHash:
        return SpatialHash(*self._grid, self.grid_links, self.boxes)

    def set_layers(self, rows: Array, layers: Array) -> None:
        self.grid_links[rows, LAYER] = layers
        update_entries(*self._grid, self.grid_links, self.boxes, rows)

    def matrix(self, row: int) -> Array:
        """A 4 x 4 copy of a row's world matrix."""
        return affine_matrix(self.bases[row], self.origins[row])

    def within(self, region: Box) -> Array:
        """The rows whose bounds touch a region, in ascending order."""
        count = query_region(*self._grid, self.grid_links, self.boxes, np.array(region, np.float64), self._scratch)
        return np.sort(self._scratch[:count])

    def _add(self, placement: Placement, child: Entity | None) -> int:
        row = self.claim()
        self.transform_rows[row], self.boxes[row], self.owners[row] = -1, EMPTY_BOX, (placement, child)
        self._reshape(row)
        return row

    def _remove(self, row: int) -> Placement:
        self.transform_rows[row], self.boxes[row], self.restyled[row] = -1, EMPTY_BOX, True
        update_entries(*self._grid, self.grid_links, self.boxes, np.array([row], np.int64))
        self._reshape(row)
        self.revisions[row] = self.revision = self.revision + 1
        self.release(row)
        return self.owners.pop(row)[0]

    def _reshape(self, row: int) -> None:
        self.version += 1
        self.stamps[row] = self.version
        self.reshaped.add(row)
