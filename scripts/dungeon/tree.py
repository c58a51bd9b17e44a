"""The wood's tree: one primitive of bark and one of leaves."""

import math
from itertools import pairwise

import numpy as np
from art import leaves, palette, wood
from demo.glb import Model
from demo.mesh import Mesh, Point
from demo.surfaces import Substance, Surface, chance


def _foliage() -> Surface:
    """The blocks' birch leaves, over their own shade."""
    sprays = leaves.textures()["birch_leaves"]
    return Surface(
        Substance("leaves", np.where(sprays[..., 3:] > 0, sprays, np.array(palette.BIRCH_LEAF[0], np.uint8)))
    )


BARK = Surface(Substance("bark", wood.textures()["oak_log_side"]))
LEAVES = _foliage()
BOUGHS = (20, 1.7, 4.1, 1.45), (140, 1.6, 4.7, 1.35), (255, 1.75, 4.3, 1.3), (80, 1, 5.7, 1.2), (310, 1, 5.6, 1.15)
"""The bearing, reach, height and radius of each clump of leaves."""


def tree() -> Model:
    mesh = Mesh()
    mesh.turned(BARK, [(0.55, 0), (0.34, 0.5), (0.26, 1.5), (0.23, 3), (0.12, 5.8)], 5)
    for bearing, reach, height, radius in BOUGHS:
        with mesh.at(yaw=bearing):
            if height < 5:
                with mesh.at(y=height - 1.9, pitch=math.degrees(math.atan2(reach, 1.7))):
                    mesh.turned(BARK, [(0.14, 0), (0.08, math.hypot(reach, 1.7))], 4)
            _clump(mesh, (0, height, reach), radius, bearing)
    _clump(mesh, (-0.2, 6.5, -0.2), 1.45, 1)
    return Model("tree", mesh)


def _clump(mesh: Mesh, middle: Point, radius: float, seed: float) -> None:
    """A lumpy ball of triangles: blue-green beneath, and yellow where the sun falls."""
    sides, rings = 6, []
    for ring, (out, up) in enumerate(((0, -0.6), (0.8, -0.5), (1.1, 0), (0.75, 0.58), (0, 0.8))):
        points = []
        for side in range(sides):
            angle = (side + ring / 2) * math.tau / sides
            reach = radius * out * (0.88 + 0.24 * chance(seed, ring, side))
            y = radius * (up + out * 0.2 * (chance(side, seed, ring) - 0.5))
            points.append((middle[0] + reach * math.sin(angle), middle[1] + y, middle[2] + reach * math.cos(angle)))
        rings.append(points)
    tints = (0.4, 0.58, 0.62), (0.55, 0.74, 0.72), (0.8, 0.9, 0.78), (1, 1, 0.85)
    for tint, (low, high) in zip(tints, pairwise(rings), strict=True):
        surface = Surface(LEAVES.substance, tint)
        for side in range(sides):
            after = (side + 1) % sides
            mesh.face(surface, [low[side], low[after], high[side]])
            mesh.face(surface, [high[side], low[after], high[after]])
