"""Timber-framed walls, with their windows and doorways. A wall runs along x, and its outside is at z = 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from demo.mesh import Mesh
from demo.surfaces import GLASS, IRON, LEAF, LINEN, PINK, PLANKS, RED, TIMBER, YELLOW, Surface, chance

THICKNESS = 0.3
POST = 0.2
BAY = 1.6
"""About how far apart studs stand in a blank wall."""


@dataclass(frozen=True)
class Opening:
    middle: float
    width: float
    sill: float
    head: float
    glazed: bool = True
    shutters: Surface | None = None
    flowers: bool = False

    @property
    def sides(self) -> tuple[float, float]:
        return self.middle - self.width / 2, self.middle + self.width / 2


def wall(
    mesh: Mesh, infill: Surface, half: float, low: float, high: float, openings: Sequence[Opening] = (), rise: float = 0
) -> None:
    """From -half to half. With a rise, it is a gable that peaks that far above high."""

    def top(x: float) -> float:
        return high + rise * (1 - abs(x) / half)

    edges = sorted({-half, half, *(side for opening in openings for side in opening.sides)})
    for left, right in pairwise(edges):
        opening = next((opening for opening in openings if opening.sides[0] == left), None)
        foot = low if opening is None else opening.head
        peak = [(0, top(0))] if rise and left < 0 < right else []
        mesh.prism(infill, [(left, foot), (right, foot), (right, top(right)), *peak, (left, top(left))], -THICKNESS, 0)
        if opening is not None and opening.sill > low:
            mesh.box(infill, (left, right), (low, opening.sill), (-THICKNESS, 0))
        for corner, inward in ((-half, 1), (half, -1)):
            if opening is None and right - left > 1.3 and corner in (left, right):
                _brace(mesh, (corner + inward * 1.2, low + 0.05), (corner + inward * 0.1, min(low + 1.6, high - 0.1)))
        bays = round((right - left) / BAY)
        for stud in range(1, bays) if opening is None else ():
            x = left + (right - left) * stud / bays
            _timber(mesh, (x - 0.08, x + 0.08), (low, top(abs(x) + 0.08) - 0.02), 0.045)
    _timber(mesh, (-half, half), (high - POST, high + 0.01), 0.06)
    for opening in openings:
        for x, outward in zip(opening.sides, (-1, 1), strict=True):
            _timber(mesh, (x - outward * 0.02, x + outward * 0.16), (low, top(x + outward * 0.16) - 0.02), 0.075)
        _timber(mesh, opening.sides, (opening.head - 0.02, opening.head + 0.16), 0.05)
        if opening.glazed:
            with mesh.at(opening.middle, opening.sill):
                _window(mesh, opening)


def corner_posts(mesh: Mesh, half_x: float, zs: tuple[float, float], low: float, high: float) -> None:
    for x in (-half_x + 0.13, half_x - 0.13):
        for z in (zs[0] + 0.13, zs[1] - 0.13):
            mesh.block(TIMBER, (x, low, z), (0.44, high - low, 0.44))


def flower_box(mesh: Mesh, half: float, salt: float) -> None:
    """Its rim is at y = 0, and its back at z = 0."""
    mesh.box(PLANKS, (-half, half), (-0.28, 0), (0, 0.36))
    mesh.box(LEAF, (-half + 0.05, half - 0.05), (-0.06, 0.13), (0.04, 0.4))
    count = round(half * 7)
    for i in range(count):
        x, luck = (2 * (i + 0.5) / count - 1) * half, chance(i, salt)
        petals = (RED, PINK, RED, YELLOW, LINEN)[(i + int(chance(salt) * 5)) % 5]
        mesh.block(petals, (x, 0.03 + 0.14 * luck, 0.36 - 0.2 * luck), (0.16, 0.15, 0.16))
        if i % 3 == 1:
            mesh.block(LEAF.dimmed(0.8), (x, -0.2 - 0.25 * luck, 0.39), (0.16, 0.2 + 0.25 * luck, 0.08))


def _timber(mesh: Mesh, xs: tuple[float, float], ys: tuple[float, float], proud: float) -> None:
    """It shows on both sides. Timbers that cross stand out by different amounts, or their faces would flicker."""
    mesh.box(TIMBER, xs, ys, (-THICKNESS - proud, proud))


def _brace(mesh: Mesh, foot: tuple[float, float], head: tuple[float, float]) -> None:
    mesh.beam(TIMBER, (*foot, -THICKNESS / 2), (*head, -THICKNESS / 2), 0.16, THICKNESS + 0.07)


def _window(mesh: Mesh, opening: Opening) -> None:
    half, height = opening.width / 2, opening.head - opening.sill
    mesh.box(TIMBER, (-half - 0.2, half + 0.2), (-0.12, 0.02), (-THICKNESS - 0.1, 0.14))
    pane = [(-half, 0, -0.12), (half, 0, -0.12), (half, height, -0.12), (-half, height, -0.12)]
    mesh.face(GLASS, pane)
    mesh.face(GLASS, pane[::-1])
    mesh.box(LINEN, (-0.03, 0.03), (0, height), (-0.16, -0.08))
    mesh.box(LINEN, (-half, half), (height * 0.55 - 0.03, height * 0.55 + 0.03), (-0.15, -0.09))
    if opening.shutters is not None:
        for side in (-1, 1):
            with mesh.at(side * (half + 0.06), 0.04, 0.08, yaw=-side * 12):
                mesh.box(opening.shutters, (0, side * 0.44), (0, height), (0, 0.06))
                for y in (0.18, height - 0.24):
                    mesh.face(IRON, _strap(side * 0.3, y))
    if opening.flowers:
        with mesh.at(0, -0.14, 0.08):
            flower_box(mesh, half + 0.12, opening.middle + opening.sill)


def _strap(reach: float, y: float) -> list[tuple[float, float, float]]:
    left, right = sorted((0, reach))
    return [(left, y, 0.07), (right, y, 0.07), (right, y + 0.06, 0.07), (left, y + 0.06, 0.07)]
