"""The world matrix and bounds of every primitive, in arrays. Collision and the renderer both read them."""

from collections.abc import Iterable, Sequence

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.pages import PAGE, flagged_pages, later_than, page_runs, runs_of
from ecsworld.ecs.rows import Rows, column, index_of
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

    props = column(np.int64)
    """The prop's entity, or 0 for a free row."""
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
    _page_stamps = column(np.int64)
    """By page, not by row: no stamp in that page is later."""
    revisions = column(np.int64)
    """The table's revision when the row was last removed or restyled. The light flood reads it, beside stamps."""
    _page_revisions = column(np.int64)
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
        self._transform_spans: tuple[Array, Array] | None = None

    def add_primitives(self, placements: Sequence[Placement], children: Sequence[Entity]) -> None:
        """The props have one model, and are at rest. children has an entity for each part of each in turn."""
        poses, parts = placements[0].asset.poses, len(children) // len(placements)
        rows = self._add(placements, children)
        self._row_of.update(zip(children, rows.tolist(), strict=True))
        remaining = iter(children)
        for placement in placements:
            placement.primitives = {next(remaining): part for part in range(parts)}
        rows = rows.reshape(len(placements), parts)
        self.offsets[rows], self.local_boxes[rows] = poses.offsets[REST], poses.boxes[REST]
        self.flipped[rows], self.restyled[rows] = poses.flipped[REST], True
        self._revise(rows)

    def remove_primitives(self, children: Iterable[Entity]) -> None:
        rows = []
        for child in children:
            if (row := self._row_of.pop(child, None)) is not None:
                placement, _ = self.owners[row]
                part = placement.primitives.pop(child)
                if placement.pose != REST:
                    placement.asset.poses.part_rows[placement.pose, part] = -1
                rows.append(row)
        self._remove(rows)

    def add_boxes(self, placements: Sequence[Placement]) -> None:
        """The props have one model."""
        rows = self._add(placements, [None] * len(placements))
        for placement, row in zip(placements, rows.tolist(), strict=True):
            placement.box_row = row
        self.offsets[rows], self.local_boxes[rows] = np.identity(4), placements[0].asset.prepared.bounds.ravel()
        transforms = self.transform_rows[rows]
        for first, end in runs_of(rows[(transforms >= 0) & ~self._transforms.dirty[transforms]]):
            self._update_rows(first, end)

    def remove_boxes(self, placements: Iterable[Placement]) -> None:
        rows = []
        for placement in placements:
            if placement.box_row is not None:
                rows.append(placement.box_row)
                placement.box_row = None
        self._remove(rows)

    def link_transform(self, placement: Placement) -> None:
        """Points a prop's rows at its Transform, which may have been replaced."""
        if rows := self._rows_of([placement]):
            transform = self._transforms.row_of.get(placement.entity, -1)
            for row in rows:
                self.transform_rows[row], self.dirty[row] = transform, True
            self._transform_spans = None
            if transform < 0:
                self.restyled[rows] = True
                self._reshape(rows)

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
        rows, offsets = poses.part_rows.take(pose_rows, 0), poses.offsets.take(pose_rows, 0)
        boxes, flipped = poses.boxes.take(pose_rows, 0), poses.flipped.take(pose_rows, 0)
        if np.count_nonzero(linked := rows >= 0) < rows.size:
            rows, offsets, boxes, flipped = rows[linked], offsets[linked], boxes[linked], flipped[linked]
        self.offsets[rows], self.local_boxes[rows], self.flipped[rows], self.dirty[rows] = offsets, boxes, flipped, True

    def mark_restyled(self, placement: Placement) -> None:
        self.revision += 1
        for child in placement.primitives:
            row = self._row_of[child]
            self.restyled[row] = True
            self.revisions[row] = self._page_revisions[row // PAGE] = self.revision

    def mark_reshaped(self, placements: Iterable[Placement]) -> None:
        self._reshape(self._rows_of(placements))

    def changed_since(self, version: int) -> Array:
        """A mask of the rows that have moved, changed their shape or been removed. A removed row's box is empty."""
        return later_than(version, self.stamps, self._page_stamps, self.end * (version != self.version))

    def revised_since(self, revision: int) -> Array:
        """A mask of all the rows, for those that have been added, restyled or removed."""
        return later_than(revision, self.revisions, self._page_revisions, self.end)

    def update(self) -> None:
        """Updates the world matrices and bounds of the rows that are dirty or whose Transform has moved."""
        if self.end <= PAGE:
            self._update_rows(0, self.end)
            return
        pages = flagged_pages(self.dirty[: self.end])
        if self._transforms.any_changed:
            # How many pages of Transforms have changed before each.
            before = np.concatenate([[0], flagged_pages(self._transforms.states).cumsum()])
            first, end = self._spans_of_transforms()
            pages |= before[end] > before[first]
        for run in page_runs(pages, self.end):
            self._update_rows(*run)

    def _update_rows(self, first: int, end: int) -> None:
        transforms = self._transforms
        updated, count = update_bounds(
            transforms.bases, transforms.origins, transforms.states, self.transform_rows, self.dirty, self.offsets,
            self.local_boxes, self.bases, self._relative, self.origins, self.boxes, self.moved, self.stamps,
            self.version + 1, first, end, self._scratch,
        )  # fmt: skip
        if updated:
            self._page_stamps[first // PAGE : (end - 1) // PAGE + 1] = self.version = self.version + 1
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
        rows = self._scratch[:count].copy()
        rows.sort()
        return rows

    def _spans_of_transforms(self) -> tuple[Array, Array]:
        """For each page of rows, the range of the pages of Transforms that they follow."""
        if self._transform_spans is None:
            rows, starts = self.transform_rows[: self.end], np.arange(0, self.end, PAGE)
            highest = np.maximum.reduceat(rows, starts)
            # Unsigned, so that -1 is not the lowest.
            lowest = np.minimum.reduceat(rows.view(np.uint64), starts).view(np.int64)
            self._transform_spans = np.maximum(lowest, 0) // PAGE, highest // PAGE + 1
        return self._transform_spans

    def _rows_of(self, placements: Iterable[Placement]) -> list[int]:
        rows: list[int] = []
        for placement in placements:
            rows += map(self._row_of.__getitem__, placement.primitives)
            if placement.box_row is not None:
                rows.append(placement.box_row)
        return rows

    def _add(self, placements: Sequence[Placement], children: Sequence[Entity | None]) -> Array:
        """Claims a row for each child. Each prop has as many of them."""
        rows, each = self.claim_many(len(children)), len(children) // len(placements)
        numbers, props = rows.tolist(), [placement.entity for placement in placements]
        repeated = [placement for placement in placements for _ in range(each)]
        self.owners.update(zip(numbers, zip(repeated, children, strict=True), strict=True))
        self.props[rows], self.boxes[rows], self.dirty[rows] = np.array(props).repeat(each), EMPTY_BOX, True
        self.transform_rows[rows] = np.array([self._transforms.row_of.get(prop, -1) for prop in props]).repeat(each)
        self._transform_spans = None
        self._reshape(numbers)
        return rows

    def _remove(self, numbers: list[int]) -> None:
        if not numbers:
            return
        rows = index_of(numbers)
        self.props[rows], self.transform_rows[rows], self.boxes[rows] = 0, -1, EMPTY_BOX
        self.dirty[rows], self.restyled[rows] = False, True
        update_entries(*self._grid, self.grid_links, self.boxes, np.array(numbers, np.int64))
        self._reshape(numbers)
        self._revise(rows)
        self.release_many(numbers)
        for row in numbers:
            del self.owners[row]

    def _revise(self, rows: Array | int) -> None:
        self.revisions[rows] = self._page_revisions[rows // PAGE] = self.revision = self.revision + 1

    def _reshape(self, rows: list[int]) -> None:
        if rows:
            self.version += 1
            at = index_of(rows)
            self.stamps[at] = self._page_stamps[at // PAGE] = self.version
            self.reshaped.update(rows)
