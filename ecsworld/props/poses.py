"""The poses of one model's props."""

from operator import attrgetter

import numpy as np

from ecsworld.components import Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import Rows, column
from ecsworld.jit_calls import with_fixed_types
from ecsworld.maths import Array
from ecsworld.props.models.posing import PIN_SIZE, Poses, update_poses
from ecsworld.props.models.rig import FIRST_JOINT, FIRST_WEIGHT, WEIGHTS, Rig

REST = 0
"""The row that every prop shares until it is animated or has a node looked up."""
NO_PINS = 0, 0
AT_REST = -1, 0.0, 0.0
"""The playback of a pose with no clip."""
_columns_of = attrgetter(*Poses._fields)


class PoseTable(Rows):
    """A row for each pose of one model. The columns that have no description here are those of Poses."""

    playback = column(np.float64, 3)
    pinned = column(np.int64, 2)
    faded: Array
    overrides: Array
    local: Array
    palette: Array
    offsets: Array
    boxes: Array
    flipped: Array
    part_rows: Array
    """Each part's row in the PrimitiveTable, or -1."""
    versions = column(np.int64)
    """The table's version when it was last updated."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._update_poses = rig, with_fixed_types(update_poses)
        length, parts = len(rig.rest), len(rig.parts)
        self.texels = max(3 * len(rig.joints) + len(rig.morph_reach), 1)
        super().__init__(
            faded=column(np.float64, length),
            overrides=column(np.float64, length),
            local=column(np.float64, length),
            palette=column(np.float32, self.texels, 4),
            offsets=column(np.float64, parts, 4, 4),
            boxes=column(np.float64, parts, 6),
            flipped=column(np.bool_, parts),
            part_rows=column(np.int64, parts),
        )
        self.node_transforms: dict[int, dict[Entity, Transform]] = {}
        """For each pose, the Transforms last seen on its nodes, to tell when one is replaced."""
        self.has_root_motion: dict[int, bool] = {}
        """For each clip that has been played, whether it may have root motion."""
        self.pins_of: dict[tuple[int, int, bool], tuple[int, int]] = {}
        """The range of pins for each clip, up axis and whether it loops."""
        self._matrices = np.zeros((len(rig.parents), 3, 4))
        self._pins = np.zeros((0, PIN_SIZE))
        self.version = 0
        """Counts the updates, so that a copy of the palettes can tell when it is out of date."""
        self.claim()

    @property
    def arrays(self) -> Poses:
        return Poses._make(_columns_of(self))

    def claim(self) -> int:
        row = super().claim()
        self.playback[row], self.overrides[row], self.part_rows[row] = AT_REST, np.nan, -1
        self.node_transforms[row], self.pinned[row] = {}, 0
        self.update(np.array([row], np.int64))
        return row

    def update(self, rows: Array) -> None:
        """rows is a contiguous array of int64."""
        self._update_poses(self._rig, self.arrays, rows, self._pins, self._matrices)
        self.version += 1
        self.versions[rows] = self.version

    def add_pins(self, pins: Array) -> tuple[int, int]:
        """Stores pins, and returns their range, for the `pinned` column."""
        first, self._pins = len(self._pins), np.ascontiguousarray(np.concatenate([self._pins, pins]))
        return (first, len(self._pins)) if len(pins) else NO_PINS

    def texels_of(self, row: int, part: int) -> tuple[int, int]:
        """Where a part's joints and its weights are in the palettes; -1 for none."""
        layout, start = self._rig.parts[part].tolist(), row * self.texels
        return (
            start + 3 * layout[FIRST_JOINT] if layout[FIRST_JOINT] >= 0 else -1,
            start + 3 * len(self._rig.joints) + layout[FIRST_WEIGHT] if layout[WEIGHTS] else -1,
        )

    def joints_from(self, texel: int) -> Array:
        """A copy of a pose's joint matrices, from the one at that place in the palettes."""
        row, first = divmod(texel, self.texels)
        return self.palette[row, first : 3 * len(self._rig.joints)].reshape(-1, 3, 4).copy()
