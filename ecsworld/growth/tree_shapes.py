"""The logs and leaves of a tree that grows from a sapling, by the rules of voxel/terrain/vegetation.py."""

from random import Random

import numpy as np

from ecsworld.growth.tuning import TreeKind
from ecsworld.maths import Array

REACH = 7
"""From the sapling to each side of the arrays."""
_ABOVE = 4
_BRANCHING_RADIUS = 3.0
_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def tree_masks(kind: TreeKind, dice: Random) -> tuple[Array, Array]:
    """Its logs and its leaves, indexed [x, y, z]. The sapling is at [REACH, 0, REACH]."""
    size = dice.random()
    height = kind.height[0] + int(size * (kind.height[1] + 1 - kind.height[0]))
    x, y, z = np.mgrid[-REACH : REACH + 1, : height + _ABOVE, -REACH : REACH + 1]
    trunk = (x >= 0) & (x < kind.trunk) & (z >= 0) & (z < kind.trunk)
    if kind.cone:
        logs, from_top = trunk & (y < height - 1), height - y
        # Wide and narrow whorls alternate.
        radii = np.where(from_top < 2, 0.5, 1 + from_top * 0.25 - (from_top & 1) * np.minimum(from_top * 0.2, 1.1))
        return logs, (x * x + z * z <= radii * radii - 0.25) & (from_top >= 0) & (y >= 2 + height // 12) & ~logs
    edges = 0.85 + 0.3 / 255 * np.frombuffer(dice.randbytes(x.size), np.uint8).reshape(x.shape)

    def blob(at_x: float, at_y: int, at_z: float, radius: float, squash: float) -> Array:
        dx, dy, dz = np.abs(x - at_x), np.abs(y - at_y) / squash, np.abs(z - at_z)
        inside: Array = (dx * dx + dy * dy + dz * dz < edges * radius**2) & (np.maximum(dx, dz) <= radius)
        inside &= dy <= radius
        return inside

    radius, middle = kind.radius[0] + size * (kind.radius[1] - kind.radius[0]), (kind.trunk - 1) / 2
    logs, leaves = trunk & (y < height + (kind.squash > 1)), blob(middle, height, middle, radius, kind.squash)
    first = dice.randrange(4)
    for bough in range((2 + kind.trunk) * (radius >= _BRANCHING_RADIUS)):
        (dx, dz), level = _WAYS[(first + bough) % 4], height - 2 + dice.randrange(2)
        x0, z0 = (kind.trunk - 1) * (dx - dz > 0), (kind.trunk - 1) * (dz + dx > 0)
        logs[REACH + x0 + dx, level - 1, REACH + z0 + dz] = True
        logs[REACH + x0 + 2 * dx, level, REACH + z0 + 2 * dz] = True
        leaves |= blob(x0 + 3 * dx - dz, level + 1, z0 + 3 * dz + dx, 2.3, 0.7)
    return logs, leaves & ~logs
