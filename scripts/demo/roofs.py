"""Tiled roofs and chimneys."""

import math

from demo.mesh import Mesh
from demo.surfaces import BRICK, DRESSED, IRON, PLANKS, TIMBER, Surface, chance

COURSE = 0.5
"""The same as a row of the tiles' texture."""
DECK = 0.12


def slope(mesh: Mesh, tiles: Surface, half: float, length: float, boards: float = 0.3) -> None:
    """Courses of tiles on a deck, from -half to half along x, and running down +z from z = 0."""
    courses = math.ceil(length / COURSE - 1e-6)
    mesh.box(PLANKS.dimmed(0.8), (-half, half), (0, DECK), (0, courses * COURSE - 0.1))
    for course in range(courses):
        near, far = course * COURSE, (course + 1) * COURSE
        # Ragged ends keep the verge from looking ruled.
        left, right = (side * (half + 0.12 + 0.09 * chance(course, side, half)) for side in (-1, 1))
        lip = DECK + 0.12
        shade = tiles.dimmed(0.88 + 0.12 * chance(course, length))
        mesh.face(shade, [(left, DECK + 0.02, near), (left, lip, far), (right, lip, far), (right, DECK + 0.02, near)])
        edge = tiles.dimmed(0.55)
        mesh.face(edge, [(left, lip, far), (left, DECK, far), (right, DECK, far), (right, lip, far)])
        mesh.face(edge, [(left, DECK, near), (right, DECK, near), (right, DECK, far), (left, DECK, far)])
        mesh.face(edge, [(left, DECK, near), (left, DECK, far), (left, lip, far), (left, DECK + 0.02, near)])
        mesh.face(edge, [(right, DECK + 0.02, near), (right, lip, far), (right, DECK, far), (right, DECK, near)])
    for side in (-1, 1):
        # The two halves of a roof meet at the ridge, where equal boards would flicker.
        out = half + 0.07 + side * 0.005
        mesh.box(TIMBER, (side * (out - 0.14), side * out), (DECK - boards, DECK - 0.01), (0, courses * COURSE - 0.04))


def gabled(mesh: Mesh, tiles: Surface, half: float, span: float, rise: float, eaves: float, trim: float = 0.3) -> None:
    """Its ridge runs along z through the origin. It falls by rise in span to each side, then goes on for eaves."""
    pitch = math.degrees(math.atan2(rise, span))
    for yaw in (90, -90):
        with mesh.at(yaw=yaw, pitch=pitch):
            slope(mesh, tiles, half, math.hypot(span, rise) + eaves, trim)
    with mesh.at(0, 0.12, roll=45):
        mesh.box(tiles.dimmed(0.7), (-0.13, 0.13), (-0.13, 0.13), (-half - 0.24, half + 0.24))
    for z in (-half - 0.04, half + 0.04):
        mesh.block(TIMBER, (0, -trim * 2, z), (trim * 0.6, trim * 3.2 + 0.3, trim * 0.6))


def chimney(mesh: Mesh, low: float, high: float) -> None:
    mesh.block(BRICK, (0, low, 0), (0.875, high - low, 0.875))
    mesh.block(DRESSED, (0, high, 0), (1.125, 0.19, 1.125))
    mesh.block(BRICK.dimmed(0.8), (0, high + 0.19, 0), (0.5, 0.38, 0.5))
    mesh.block(IRON, (0, high + 0.57, 0), (0.36, 0.01, 0.36))
