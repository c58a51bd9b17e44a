"""The keep's stonework. A wall runs along x, is centred on z = 0, and has no ledge that could be climbed."""

from art import palette
from art.palette import ramp
from art.tile import scramble
from demo.mesh import Mesh, Point
from demo.surfaces import BLUE_TILES, IRON, PAINT, RED, TIMBER, YELLOW, Substance, Surface, chance, drawn

FLOOR = 0.05
HEIGHT = 4
HALF = 0.5
"""Of a wall's thickness."""


def _blocks(x: int, y: int, width: int, height: int) -> int:
    """The tone of a texel in courses of stone, which repeat after 64."""
    row, down = divmod(y, height)
    stone, across = divmod((x + row * width // 2 + scramble(row) % 3) % 64, width)
    if across == 0 or down == height - 1 or (across in (1, width - 1) and down in (0, height - 2)):
        return scramble(x // 3, y // 3) % 3 > 0
    tone = (2, 3, 3, 3, 4, 4)[scramble(stone, row, 7) % 6]
    return tone + (down == 0) - (scramble(x // 2, y, 2) % 9 == 0)


ASHLAR = Surface(
    Substance("ashlar", drawn(ramp("77727c 8b858a a39c98 b0a9a1 bcb5aa d0c9ba"), lambda x, y: _blocks(x, y, 16, 8), 64))
)
FLAGS = Surface(
    Substance("flags", drawn(ramp("6f7a5c 8a8274 a89c88 b3a791 bdb29b c8bea7"), lambda x, y: _blocks(x, y, 16, 16), 64))
)
DAMP = Surface(ASHLAR.substance, (0.62, 0.68, 0.58))
TRIM = PAINT.dyed(palette.PEBBLE[6])


def wall(mesh: Mesh, start: float, end: float, battlements: bool = True) -> None:
    """Its ends are to be hidden in piers."""
    mesh.box(DAMP, (start, end), (0, 1), (-HALF, HALF))
    mesh.box(ASHLAR, (start, end), (1, HEIGHT), (-HALF, HALF))
    count = round((end - start) / 1.7)
    step = (end - start) / count
    for merlon in range(count):
        x, luck = start + (merlon + 0.5) * step, chance(start, end, merlon)
        if not battlements:
            # What is left of the storey above.
            if luck > 0.35:
                mesh.block(ASHLAR, (x, HEIGHT, 0), (step, 1 if luck > 0.75 else 0.5, 2 * HALF))
        elif luck > 0.25:
            mesh.block(ASHLAR, (x, HEIGHT, 0), (0.9, 0.75, 2 * HALF))
            mesh.block(TRIM, (x, HEIGHT + 0.75, 0), (1, 0.12, 2 * HALF + 0.1))
        elif luck > 0.1:
            mesh.block(ASHLAR, (x - 0.15, HEIGHT, 0), (0.6, 0.3, 2 * HALF))


def pier(mesh: Mesh, width: float, height: float) -> None:
    half = width / 2
    mesh.turned(DAMP, [(half, 0), (half, 1)], 4)
    mesh.turned(ASHLAR, [(half, 1), (half, height)], 4)
    mesh.turned(TRIM, [(half, height), (half + 0.12, height + 0.1), (half + 0.12, height + 0.3), (0, height + 0.6)], 4)


def archway(mesh: Mesh, width: float, clear: float, top: float) -> None:
    """Piers on both sides of an opening at the origin, and the wall above it."""
    half = width / 2
    mesh.box(ASHLAR, (-half, half), (clear + 0.5, top), (-HALF, HALF))
    mesh.box(TRIM, (-half, half), (clear, clear + 0.5), (-HALF - 0.06, HALF + 0.06))
    mesh.prism(
        TRIM.dimmed(0.8),
        [(-0.2, clear + 0.05), (0.2, clear + 0.05), (0.32, clear + 0.7), (-0.32, clear + 0.7)],
        -HALF - 0.14,
        HALF + 0.14,
    )
    for side in (-1, 1):
        with mesh.at(side * (half + 0.7)):
            pier(mesh, 1.4, top + 0.25)


def pillar(mesh: Mesh, height: float, whole: bool) -> None:
    mesh.turned(DAMP, [(0.62, 0), (0.5, 1)])
    mesh.turned(ASHLAR, [(0.5, 1), (0.5, height), (0, height)])
    if whole:
        mesh.turned(
            TRIM,
            [(0, height + 0.01), (0.5, height + 0.01), (0.7, height + 0.25), (0.7, height + 0.45), (0, height + 0.45)],
            4,
        )
    else:
        mesh.block(ASHLAR, (0.12, height, -0.08), (0.55, 0.3, 0.5))
        mesh.block(ASHLAR, (0.2, height + 0.3, -0.12), (0.3, 0.25, 0.3))


def tower(mesh: Mesh, radius: float, height: float, roofed: bool) -> None:
    rim = radius + 0.4
    mesh.turned(ASHLAR, [(radius, 0), (radius, height - 1.5)])
    mesh.turned(TRIM, [(radius, height - 1.5), (rim, height - 1)])
    mesh.turned(ASHLAR, [(rim, height - 1), (rim, height), (0, height)])
    for side in range(8):
        with mesh.at(yaw=side * 45):
            y = height - 3.2 - side % 2 * 1.2
            mesh.block(TRIM, (0, y - 0.15, radius), (0.6, 1.4, 0.08))
            mesh.block(IRON, (0, y, radius), (0.25, 1.1, 0.12))
            if not roofed and side != 2:
                mesh.block(ASHLAR, (0, height, rim - 0.25), (rim * 0.5, (1, 0.5, 0, 1.5, 2, 1.5, 1, 1)[side], 0.5))
    if roofed:
        peak = height + radius * 1.9
        mesh.turned(TIMBER, [(rim, height), (rim + 0.4, height + 0.05)])
        mesh.turned(BLUE_TILES, [(rim + 0.4, height + 0.05), (radius * 0.65, height + radius * 0.7), (0, peak)])
        mesh.block(IRON, (0, peak - 0.3, 0), (0.1, 1.9, 0.1))
        mesh.block(YELLOW, (0, peak + 1.6, 0), (0.2, 0.2, 0.2))
        mesh.prism(RED, [(0.05, peak + 0.7), (2, peak + 1), (0.05, peak + 1.5)], -0.02, 0.02)


def paving(mesh: Mesh, surface: Surface, xs: Point, zs: Point, y: float = FLOOR) -> None:
    (west, east), (north, south) = xs, zs
    mesh.face(surface, [(west, y, south), (east, y, south), (east, y, north), (west, y, north)])
