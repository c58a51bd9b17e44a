"""Where the ghost stands."""

import math
from dataclasses import dataclass

from ecsworld.components.ray_hits import VoxelHit
from ecsworld.maths import Cell, Vec3, to_cell
from ecsworld.player.sight import Sight
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import HEIGHT

_CLEARANCE = 3.0
"""Blocks between the eye and a ghost that floats."""


@dataclass(slots=True)
class GhostPlacement:
    """It is kept as one cell of the box, so that a clipboard of another size turns about the same place."""

    anchor: Cell = (0, 0, 0)
    normal: Cell | None = None
    """Of the face that it rests on. With None it floats, and the anchor is its middle."""
    offset: Cell = (0, 0, 0)
    """How far the keys have moved it."""
    pinned: bool = False
    skip_air: bool = False
    repeat_at: float = 0.0
    """The game time at which a held key moves it again."""

    def rest_on(self, hit: VoxelHit, replaces: bool) -> None:
        """With replaces, the block gives way, as tall grass does."""
        self.normal = (0, 1, 0) if replaces else hit.normal
        self.anchor = hit.position if replaces else plus(hit.position, hit.normal)

    def float_before(self, sight: Sight, size: Cell) -> None:
        """Far enough away to be seen whole."""
        self.normal = None
        self.anchor = to_cell(sight.eye + sight.direction * (_CLEARANCE + math.hypot(*size)))

    def move(self, by: Vec3) -> None:
        self.offset = plus(self.offset, (round(by.x), round(by.y), round(by.z)))

    def low(self, size: Cell) -> Cell:
        """The low corner of a box of this size. It stays within the world's height, if it fits."""
        x, y, z = map(_start, self.normal or (0, 0, 0), size)
        on_wall = self.normal is not None and not self.normal[1]
        x, y, z = plus(plus(self.anchor, self.offset), (x, 0 if on_wall else y, z))
        return x, max(min(y, HEIGHT - size[1]), 0), z


def _start(normal: int, length: int) -> int:
    """Along one axis, from the anchor: the box grows away from its face, and is centred across it."""
    return 0 if normal > 0 else 1 - length if normal < 0 else -(length // 2)
