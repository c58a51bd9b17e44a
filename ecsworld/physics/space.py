"""Sweeps one body against blocks and meshes together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ecsworld.maths import Vec3
from ecsworld.physics.shapes import CollisionShapes, Contact
from ecsworld.physics.sweep import SKIN, Box, Obstacles, standing_box

WALKABLE = math.cos(math.radians(50.1))
"""The least y of the normal of a slope that can be stood on."""
UP = Vec3(0, 1, 0)


@dataclass(frozen=True, slots=True)
class CollisionSpace:
    blocks: Obstacles
    shapes: CollisionShapes
    width: float
    height: float

    def cast(self, feet: Vec3, motion: Vec3) -> tuple[Vec3, Contact | None]:
        """Where a straight motion ends, and what stops it. What the body already overlaps is ignored."""
        contact = self.shapes.sweep(feet, self.width, self.height, motion)
        box, way = standing_box(tuple(feet), self.width, self.height), tuple(motion)
        region = [box[i] + (min if i < 3 else max)(way[i % 3], 0.0) for i in range(6)]
        for block in self.blocks(region):
            found = _sweep_box(box, way, block)
            # A floor that lies flush with the ground is the one stood on, so that it carries the body.
            if found is not None and (contact is None or found.fraction < contact.fraction - 1e-9):
                contact = found
        return feet + motion * (1.0 if contact is None else contact.fraction), contact

    def overlap(self, feet: Vec3) -> Contact | None:
        return self.shapes.overlap(feet, self.width, self.height)


def _sweep_box(box: Box, motion: Sequence[float], other: Box) -> Contact | None:
    enter, leave, face = -math.inf, 1.0, (0, 0.0)
    for axis in (1, 0, 2):
        for side, gap in ((1.0, box[axis] - other[axis + 3]), (-1.0, other[axis] - box[axis + 3])):
            closing = -side * motion[axis]
            if gap > -SKIN:
                if closing <= 0 or gap - closing > -SKIN / 2:
                    return None
                if gap / closing > enter:
                    enter, face = gap / closing, (axis, side)
            elif gap - closing > -SKIN:
                leave = min(leave, (gap + SKIN) / closing)
    if not -math.inf < enter < leave:
        return None
    normal = Vec3()
    normal[face[0]] = face[1]
    return Contact(max(enter, 0.0), normal)
