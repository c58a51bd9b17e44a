"""The paving between the houses, and the flowers beside it. Its origin is in the square."""

import math
from itertools import groupby, pairwise

from art import palette
from pyglm import glm

from demo.glb import Model
from demo.mesh import Mesh
from demo.surfaces import DRESSED, PAVING, PLANT_NAMES, PLANTS, chance

CELL = 0.25
TOP = 0.03
"""Far enough above the grass not to flicker against it."""
SQUARE = 3.4
GREEN = 4.5, 12.25
"""Flowers grow between these z, where no house stands. Levelling has cleared the wild ones."""
WAYS = (
    (1.15, [(-3.4, 14), (-3, 11), (-2.9, 8), (-1.5, 3)]),
    (1.0, [(-2, 1.5), (-5, 2.1), (-6.5, 1)]),
    (1.1, [(2, 0.8), (5, 1.2), (8.6, 0.6), (8.7, -0.8)]),
    (0.95, [(0.5, -2), (1.9, -5), (1.9, -7.5), (1.7, -10)]),
)
"""Half the width of each, and the x and z of its bends."""


def lane() -> Model:
    mesh = Mesh()
    cells = range(-64, 64)
    for row in cells:
        near, far = (row + 1) * CELL, row * CELL
        paved = {column: _inside(column * CELL, far) > 0.3 * chance(column // 2, row // 2) for column in cells}
        for is_paved, run in groupby(cells, paved.get):
            if is_paved:
                columns = list(run)
                left, right = columns[0] * CELL, (columns[-1] + 1) * CELL
                mesh.face(PAVING, [(left, TOP, near), (right, TOP, near), (right, TOP, far), (left, TOP, far)])
        for column in cells:
            depth = _inside(column * CELL, far)
            if (
                GREEN[0] < far < GREEN[1]
                and -5 < depth < -0.5
                and chance(column, row, 4) < (0.03 if depth > -1.5 else 0.014)
            ):
                with mesh.at(column * CELL, 0, far):
                    # Flowers of a kind grow together, among grass.
                    kind = int(chance(column // 12, row // 12) * len(PLANT_NAMES)) * (chance(column, row, 5) < 0.55)
                    _plant(mesh, kind, 90 * chance(column, row, 6))
            elif abs(depth) < 0.3 and chance(column, row, 1) < 0.03:
                size = 0.2 + 0.25 * chance(column, row, 2)
                mesh.block(DRESSED.dyed(palette.PEBBLE[5]), (column * CELL, 0, far), (size, size / 5, 0.65 - size))
    return Model("lane", mesh)


def _plant(mesh: Mesh, kind: int, yaw: float) -> None:
    """Two crossed sprites, lit like the ground that they grow from."""
    for quarter in range(4):
        # The texture is laid by position, so the quad is built where its sprite lies and moved back.
        with mesh.at(yaw=yaw + quarter * 90), mesh.at(-kind - 0.5):
            left, right = kind + 0.02, kind + 0.98
            mesh.face(PLANTS, [(left, 0, 0), (right, 0, 0), (right, 0.95, 0), (left, 0.95, 0)], lit_as=(0, 1, 0))


def _inside(x: float, z: float) -> float:
    """How far a spot is within the paving. Rounded, so that every machine agrees about the edge."""
    depth, spot = SQUARE - math.hypot(x + 0.7, z), glm.dvec2(x, z)
    for half, bends in WAYS:
        for start, end in pairwise(glm.dvec2(*bend) for bend in bends):
            along = min(max(glm.dot(spot - start, end - start) / glm.distance2(start, end), 0.0), 1.0)
            depth = max(depth, half - glm.distance(spot, start + (end - start) * along))
    return round(depth, 4)
