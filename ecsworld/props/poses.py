"""The poses of one model's placements."""

import numpy as np

from ecsworld.ecs.rows import Rows
from ecsworld.models.posing import Poses, update_poses
from ecsworld.models.rig import Rig
from ecsworld.voxel.layout import Array

REST = 0
"""The row that every placement shares until it is animated or has a node looked up."""


class PoseTable(Rows):
    """Its columns are those of Poses, and part_rows."""

    playback: Array
    faded: Array
    overrides: Array
    local: Array
    palette: Array
    part_rows: Array
    """Each part's row in the PropTables, or -1."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        length, parts = len(rig.rest), len(rig.parts)
        self.texels = max(3 * len(rig.joints) + len(rig.morph_reach), 1)
        super().__init__(
            playback=(np.float64, (3,)),
            faded=(np.float64, (length,)),
            overrides=(np.float64, (length,)),
            local=(np.float64, (length,)),
            matrices=(np.float64, (len(rig.parents), 4, 4)),
            palette=(np.float32, (self.texels, 4)),
            offsets=(np.float64, (parts, 4, 4)),
            boxes=(np.float64, (parts, 6)),
            flipped=(np.bool_, (parts,)),
            part_rows=(np.int64, (parts,)),
        )
        self._scratch = np.zeros(length + 4)
        self.version = 0
        """Counts the updates, so that the GPU's copy of the palettes knows when it is old."""
        self.claim()

    @property
    def arrays(self) -> Poses:
        return Poses(*(getattr(self, name) for name in Poses._fields))

    def claim(self) -> int:
        row = super().claim()
        self.playback[row], self.overrides[row], self.part_rows[row] = (-1, 0, 0), np.nan, -1
        self.update(np.array([row], np.int64))
        return row

    def update(self, rows: Array) -> None:
        update_poses(self._rig, self.arrays, rows, self._scratch)
        self.version += 1
