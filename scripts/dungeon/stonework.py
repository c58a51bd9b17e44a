"""The dungeon's stone, and the arches, piers and panels that both rooms are built of."""

import math
from collections.abc import Sequence
from itertools import pairwise

from art.palette import ramp
from art.tile import scramble
from demo.hero import patch
from demo.mesh import Mesh, Point
from demo.surfaces import PAINT, Substance, Surface, drawn

HALF_BAY = 2
FACE = 0.2
"""From the middle of a wall to its face."""


def _courses(x: int, y: int, width: int, height: int) -> int:
    """The tone of a texel in courses of stone, which repeat after 64."""
    row, down = divmod(y, height)
    stone, across = divmod((x + row * width // 2) % 64, width)
    if across == 0 or down == height - 1 or (across in (1, width - 1) and down in (0, height - 2)):
        return scramble(x // 3, y // 3) % 3 > 0
    return (2, 3, 3, 3, 4, 4)[scramble(stone, row, 11) % 6] + (down == 0) - (scramble(x // 2, y, 4) % 11 == 0)


def _stone(name: str, colours: str, width: int, height: int) -> Surface:
    return Surface(Substance(name, drawn(ramp(colours), lambda x, y: _courses(x, y, width, height), 64)))


# Torchlight is orange, so the stone leans towards blue.
WALL = _stone("wall", "565a72 666b82 838aa0 9097ab 9ea5b6 b3b9c6", 16, 8)
VAULT = _stone("vault", "646a84 6f768e 7f879e 8890a6 929aae 9aa2b4", 8, 4)
FLOOR = _stone("floor", "46584f 555c6c 737b90 7f879a 8b93a4 9aa1b0", 16, 16)
DAMP = Surface(WALL.substance, (0.55, 0.68, 0.58))
SHAFT = PAINT.dyed((150, 158, 178, 255))
TRIM = PAINT.dyed((178, 184, 198, 255))


def pointed(half_width: float, spring: float, rise: float, steps: int = 4) -> list[Point]:
    """The right half of a pointed arch, as (x, y) from where it springs up to its point."""
    radius = (half_width**2 + rise**2) / (2 * half_width)
    angles = (math.asin(min(rise / radius, 1)) * step / steps for step in range(steps + 1))
    return [(half_width - radius * (1 - math.cos(angle)), spring + radius * math.sin(angle)) for angle in angles]


def whole(half: Sequence[Point]) -> list[Point]:
    """Both halves of an arch, from right to left."""
    return [*half, *((-x, y) for x, y in reversed(half[:-1]))]


def band(mesh: Mesh, outer: Sequence[Point], inner: Sequence[Point], back: float, front: float) -> None:
    """Dressed stones between two lines that run anticlockwise. They have no ends and no backs."""
    for stone, ((a, b), (c, d)) in enumerate(zip(pairwise(outer), pairwise(inner), strict=True)):
        surface = TRIM.dimmed(1 - stone % 2 * 0.18)
        mesh.face(surface, [(*point, front) for point in (a, b, d, c)])
        mesh.face(surface, [(*c, back), (*c, front), (*d, front), (*d, back)])
        mesh.face(surface, [(*a, front), (*a, back), (*b, back), (*b, front)])


def rib(mesh: Mesh, line: Sequence[Point], width: float, depth: float) -> None:
    """A keel of stone under a line in the plane z = 0 that runs anticlockwise."""
    for stone, ((x0, y0), (x1, y1)) in enumerate(pairwise(line)):
        surface = TRIM.dimmed(1 - stone % 2 * 0.18)
        for (z0, drop0), (z1, drop1) in pairwise(
            [(-width, -0.1), (-width / 2, depth), (width / 2, depth), (width, -0.1)]
        ):
            corners = (x0, y0 - drop0, z0), (x0, y0 - drop1, z1), (x1, y1 - drop1, z1), (x1, y1 - drop0, z0)
            mesh.face(surface, corners)


def plain(mesh: Mesh, xs: Point, top: float, z: float) -> None:
    patch(mesh, DAMP, xs, (0, 0.5), z)
    patch(mesh, WALL, xs, (0.5, top), z)


def pierced(mesh: Mesh, half_width: float, top: float, opening: Point, back: float, front: float) -> list[Point]:
    """A wall's face round a framed arch of (half width, sill, spring, rise). Returns the opening's outline."""
    half, sill, spring, rise = opening
    arch = whole(pointed(half, spring, rise))
    for side in (-1, 1):
        plain(mesh, (side * half, side * half_width), top, front)
    for (x0, y0), (x1, y1) in pairwise(arch):
        mesh.face(WALL, [(x1, y1, front), (x0, y0, front), (x0, top, front), (x1, top, front)])

    def outline(grown: float) -> list[Point]:
        jamb = [(half + grown, sill + (spring - sill) * step / 3) for step in range(3)]
        return whole(jamb + pointed(half + grown, spring, rise + grown * 1.2))

    band(mesh, outline(0.24), outline(0), back, front + 0.07)
    return outline(0)


def niche(mesh: Mesh, half_width: float, top: float, depth: float) -> None:
    """A wall's face at z = 0, with an arched recess whose shelf is 1 high."""
    outline = pierced(mesh, half_width, top, (0.75, 1, 2.3, 1), -depth, 0)
    mesh.face(VAULT.dimmed(0.5), [(x, y, -depth) for x, y in outline[:1] + outline[3:-3] + outline[-1:]])
    plain(mesh, (-0.75, 0.75), 0.85, 0)
    mesh.box(TRIM, (-1.1, 1.1), (0.85, 1), (-depth, 0.2))


def pier(mesh: Mesh, height: float, quarters: Sequence[int] = range(4)) -> None:
    """An eight-sided column with a base and a capital. Quarter 0 lies towards +x and +z."""
    count = round(height * 1.5)
    drums = pairwise(0.74 + (height - 1.19) * joint / count for joint in range(count + 1))
    parts = (
        (DAMP, [(0.52, 0), (0.52, 0.5)]),
        (TRIM.dimmed(0.8), [(0.52, 0.5), (0.42, 0.58), (0.42, 0.66), (0.33, 0.74)]),
        *((SHAFT.dimmed(1 - drum % 2 * 0.3), [(0.33, low), (0.33, high)]) for drum, (low, high) in enumerate(drums)),
        (TRIM, [(0.33, height - 0.45), (0.38, height - 0.42), (0.36, height - 0.34), (0.54, height - 0.14)]),
        (TRIM.dimmed(0.8), [(0.54, height - 0.14), (0.54, height), (0, height)]),
    )
    corner = math.tan(math.pi / 8)
    for quarter in quarters:
        with mesh.at(yaw=90 * quarter):
            for surface, profile in parts:
                for (r0, y0), (r1, y1) in pairwise(profile):
                    for (x0, z0), (x1, z1) in pairwise([(0, 1), (corner, 1), (1, corner), (1, 0)]):
                        low = (x0 * r0, y0, z0 * r0), (x1 * r0, y0, z1 * r0)
                        mesh.face(surface, [*low, (x1 * r1, y1, z1 * r1), (x0 * r1, y1, z0 * r1)])
