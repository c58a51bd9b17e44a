"""A row for each primitive in the world."""

import numpy as np

from ecsworld.ecs.rows import Rows
from ecsworld.models.posing import Poses
from ecsworld.physics.grid import FILING, empty_grid, gather, refile
from ecsworld.physics.sweep import Box
from ecsworld.render.instances import CASTS, OVERRIDES, Primitives, place
from ecsworld.render.stale import StaleSpace
from ecsworld.resources.transforms import Transforms
from ecsworld.voxel.layout import Array

_NOWHERE = (np.inf,) * 3 + (-np.inf,) * 3


class PropTables(Rows):
    """Its columns are those of Primitives. A prop that collides as a box has a row for that, which is in no pass."""

    anchors: Array
    offsets: Array
    own_boxes: Array
    flipped: Array
    dirty: Array
    batches: Array
    passes: Array
    overrides: Array
    pose_texels: Array
    matrices: Array
    boxes: Array
    keys: Array
    filings: Array
    """Where its box is in the grid."""
    changes: Array
    listed: Array
    """Scratch space."""

    def __init__(self, stale: StaleSpace) -> None:
        super().__init__(
            anchors=(np.int64, ()),
            offsets=(np.float64, (4, 4)),
            own_boxes=(np.float64, (6,)),
            flipped=(np.bool_, ()),
            dirty=(np.bool_, ()),
            batches=(np.int32, ()),
            passes=(np.uint8, ()),
            overrides=(np.float32, (OVERRIDES,)),
            pose_texels=(np.int32, (2,)),
            matrices=(np.float64, (4, 4)),
            boxes=(np.float64, (6,)),
            keys=(np.int32, ()),
            filings=(np.int64, (FILING,)),
            changes=(np.float64, (6,)),
            listed=(np.int64, ()),
        )
        self._stale = stale
        self._grid = empty_grid()

    @property
    def arrays(self) -> Primitives:
        return Primitives(*(getattr(self, name) for name in Primitives._fields))

    def claim(self) -> int:
        row = super().claim()
        self.anchors[row], self.passes[row], self.boxes[row] = -1, 0, _NOWHERE
        return row

    def release(self, row: int) -> None:
        self.restyle(row, 0, 0, -1)
        self.anchors[row], self.boxes[row] = -1, _NOWHERE
        refile(*self._grid, self.filings, self.boxes, np.array([row], np.int64))
        super().release(row)

    def restyle(self, row: int, batch: int, passes: int, overrides: object) -> None:
        if self.passes[row] & CASTS and np.isfinite(self.boxes[row, 0]):
            self._stale.add_box(*self.boxes[row].tolist())
        self.batches[row], self.passes[row], self.overrides[row], self.dirty[row] = batch, passes, overrides, True

    def take_poses(self, poses: Poses, pose_rows: Array | list[int], part_rows: Array) -> None:
        """part_rows has a row of this table, or -1, for each part of each of the poses."""
        which, parts = np.nonzero(part_rows >= 0)
        rows, source = part_rows[which, parts], (np.asarray(pose_rows)[which], parts)
        self.offsets[rows], self.own_boxes[rows] = poses.offsets[source], poses.boxes[source]
        self.flipped[rows], self.dirty[rows] = poses.flipped[source], True

    def follow(self, transforms: Transforms, row: int | None = None) -> None:
        """Brings every row up to date, or one."""
        span = (0, self.end) if row is None else (row, row + 1)
        count, moved = place(self.arrays, *span, transforms.matrices, transforms.states, self.changes, self.listed)
        self._stale.add_boxes(self.changes[:count])
        refile(*self._grid, self.filings, self.boxes, self.listed[:moved])

    def within(self, region: Box) -> Array:
        """The rows whose boxes touch a region, in order."""
        count = gather(*self._grid, self.filings, self.boxes, np.array(region, np.float64), self.listed)
        return np.sort(self.listed[:count])
