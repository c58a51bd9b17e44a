"""The cottage, which has stairs to a loft, its taller neighbour, and the doors that fit their doorways."""

from collections.abc import Sequence

from art import palette

from demo import furniture, roofs
from demo.glb import Model
from demo.mesh import Mesh
from demo.surfaces import (
    BLUE,
    BLUE_TILES,
    DRESSED,
    GLOW,
    LINEN,
    PINK,
    PLANKS,
    PLASTER,
    RED,
    RED_TILES,
    STONE,
    TEAL,
    TIMBER,
    YELLOW,
    Surface,
)
from demo.walls import THICKNESS, Opening, corner_posts, wall

FLOOR, LOFT = 0.375, 3.375
DOOR_WIDTH, DOOR_HEAD = 1.4, FLOOR + 2.375
JETTY = 0.4
"""How far the upper storey overhangs the front."""
STEPS, TREAD = 10, 0.42
STAIR_FOOT, STAIR_EDGE = 1.9, -1.9
"""The z at which the stairs begin, and the x of their open side."""

Sides = Sequence[Sequence[Opening]]
"""The openings of the front, the right, the back and the left."""


def cottage() -> Model:
    mesh = Mesh()
    half, deep, eaves, rise = 3.5, 4.0, 4.875, 3.7
    _footing(mesh, half, deep, 0)

    def window(middle: float, flowers: bool = True) -> Opening:
        return Opening(middle, 1.0, 1.375, 2.5, shutters=TEAL, flowers=flowers)

    door = Opening(0, DOOR_WIDTH, FLOOR, DOOR_HEAD, glazed=False)
    ground: Sides = [window(-2.15), door, window(2.15)], [window(-1.9), window(1.9)], [], [window(2.5, False)]
    _storey(mesh, PLASTER, half, (-deep, deep), FLOOR, LOFT, ground)
    attic = Opening(0, 1.25, 5, 6.25, shutters=TEAL, flowers=True)
    upper: Sides = [attic], [], [Opening(0, 1.25, 5, 6.25)], []
    _storey(mesh, PLASTER, half, (-deep, deep + JETTY), LOFT, eaves, upper, rise)
    _jetty(mesh, half, deep)
    with mesh.at(z=deep + JETTY):
        _gable_frame(mesh, half, eaves, rise, 6.75)
        for side in (-1, 1):
            mesh.beam(TIMBER, (side * 0.65, LOFT, 0), (-side * 0.65, eaves - 0.1, 0), 0.14, 0.08 + side * 0.01)
    with mesh.at(0, eaves + rise, JETTY / 2):
        roofs.gabled(mesh, RED_TILES, deep + 0.75, half, rise, 0.8)
        for z in (-3.7, -1.25, 1.25, 3.7):
            for side in (-1, 1):
                mesh.beam(TIMBER, (side * (half - 0.2), 0.14 - rise, z), (0, -0.07, z), 0.16, 0.2 + side * 0.01)
            mesh.block(TIMBER, (0, -1.7, z), (3.1, 0.16, 0.14))
    for side, z in ((1, -1.2), (1, 2.1), (-1, -1.7), (-1, 2.1)):
        with mesh.at(side * (half - 0.3), eaves + 0.45, z, yaw=side * 90):
            _dormer(mesh, RED_TILES)
    with mesh.at(1.2, 0, -deep + THICKNESS):
        with mesh.at(y=FLOOR):
            furniture.hearth(mesh, LOFT - FLOOR - 0.1)
        with mesh.at(0.1, 0, 0.45):
            roofs.chimney(mesh, LOFT, 9.25)
    with mesh.at(-half, 0, -1.4, yaw=-90):
        _woodshed(mesh)
    _stairs(mesh, half - THICKNESS, deep - THICKNESS)
    _furnish(mesh)
    for x, z, size, bloom in ((-3.2, 4.8, 1.0, PINK), (2.9, 4.75, 0.8, YELLOW), (4.25, 0, 1.0, RED)):
        with mesh.at(x, 0, z):
            furniture.bush(mesh, size, bloom)
    lamps = {"lamp": (1.2, 2.65, 0.2), "loft lamp": (0, 6.2, 1.45)}
    for place, drop in zip(lamps.values(), (0.6, 0.7), strict=True):
        with mesh.at(*place):
            furniture.pendant(mesh, drop)
    porch = lamps["porch lantern"] = (1.1, 2.72, deep + 1.35)
    mesh.beam(TIMBER, (1.1, 3.24, deep + JETTY), (1.1, 3.24, deep + 1.5), 0.12)
    with mesh.at(*porch):
        furniture.lantern(mesh)
    model = Model("cottage", mesh)
    for name, place in lamps.items():
        model.lamp(name, place, 16, 7.5)
    return model


def townhouse() -> Model:
    mesh = Mesh()
    half, deep, eaves, rise = 2.75, 3.0, 6.0, 3.7
    _footing(mesh, half, deep, -1.2)
    shop = Opening(1.15, 1.6, 1.25, 2.5)
    door = Opening(-1.2, DOOR_WIDTH, FLOOR, DOOR_HEAD, glazed=False)
    side = [Opening(0, 1.0, 1.375, 2.5, shutters=RED)]
    _storey(mesh, STONE, half, (-deep, deep), FLOOR, LOFT, ([door, shop], side, [], side))
    front = [Opening(x, 0.875, 4.375, 5.5, shutters=RED, flowers=True) for x in (-1.2, 1.2)]
    side = [Opening(0, 1.25, 4.125, 5.125)]
    ochre = PLASTER.dyed(palette.SAND[5])
    _storey(mesh, ochre, half, (-deep, deep + JETTY), LOFT, eaves, (front, side, [], side), rise)
    _jetty(mesh, half, deep)
    mesh.box(PLANKS, (-half + 0.1, half - 0.1), (LOFT - 0.12, LOFT + 0.02), (-deep + 0.1, deep + JETTY - 0.1))
    with mesh.at(z=deep + JETTY):
        _gable_frame(mesh, half, eaves, rise, 7.9)
        with mesh.at(0, 7.05, pitch=90):
            mesh.drum(TIMBER, 0.52, 0, 0.12)
            mesh.drum(GLOW, 0.36, 0, 0.13)
        mesh.block(TIMBER, (0, 6.6, 0.12), (0.07, 0.9, 0.07))
        mesh.block(TIMBER, (0, 7.02, 0.12), (0.9, 0.07, 0.06))
    with mesh.at(0, eaves + rise, JETTY / 2):
        roofs.gabled(mesh, BLUE_TILES, deep + 0.7, half, rise, 0.8)
    with mesh.at(-1.4, 0, -0.9):
        roofs.chimney(mesh, LOFT, 9.75)
    with mesh.at(shop.middle, 2.95, deep, pitch=24):
        for stripe in range(7):
            xs = (stripe * 0.32 - 1.12, stripe * 0.32 - 0.8)
            mesh.box((RED, LINEN)[stripe % 2], xs, (0, 0.05), (0, 1.3))
            with mesh.at(z=1.3, pitch=-24):
                mesh.box((RED, LINEN)[stripe % 2], xs, (-0.2 + stripe % 2 * 0.07, 0.04), (0, 0.04))
    with mesh.at(shop.middle, 0, deep + 0.65):
        furniture.table(mesh, 1.9, 0.7, 0.85)
        for loaf in range(4):
            mesh.block(YELLOW.dimmed(0.5 + loaf % 2 * 0.3), (loaf * 0.42 - 0.63, 0.85, 0), (0.28, 0.18, 0.45))
    with mesh.at(0.9, FLOOR, -0.6):
        furniture.supper(mesh)
    with mesh.at(-2.2, FLOOR, -deep + THICKNESS):
        furniture.bookcase(mesh)
    with mesh.at(0.4, 2.65, 0.4):
        furniture.pendant(mesh, 0.6)
    model = Model("townhouse", mesh)
    # With no shadow of its own, one lamp lights both floors. With one, the upper needs its own.
    model.lamp("lamp", (0.4, 2.65, 0.4), 16, 6.5)
    model.lamp("upper lamp", (0, 5.2, 0.4), 16, 4.5)
    return model


def teal_door() -> Model:
    return Model("teal_door", furniture.door(TEAL, DOOR_WIDTH - 0.06, DOOR_HEAD - FLOOR - 0.03))


def red_door() -> Model:
    return Model("red_door", furniture.door(RED, DOOR_WIDTH - 0.06, DOOR_HEAD - FLOOR - 0.03))


def _footing(mesh: Mesh, half: float, deep: float, door: float) -> None:
    mesh.block(STONE, (0, 0, 0), (2 * half + 0.3, FLOOR - 0.02, 2 * deep + 0.3))
    mesh.block(PLANKS, (0, FLOOR - 0.02, 0), (2 * half - 0.1, 0.02, 2 * deep - 0.1))
    mesh.block(DRESSED, (door, 0, deep + 0.45), (2, FLOOR / 2, 0.7))
    low, out = (FLOOR - 0.02, 0.8), half + 0.12
    for side in (-1, 1):
        mesh.box(STONE, (side * (half - 0.1), side * out), low, (-deep + 0.1, deep - 0.1))
        mesh.box(STONE, (door + side * (DOOR_WIDTH / 2 + 0.16), side * out), low, (deep - 0.1, deep + 0.12))
    mesh.box(STONE, (-out, out), low, (-deep - 0.12, -deep + 0.1))


def _storey(
    mesh: Mesh,
    infill: Surface,
    half: float,
    zs: tuple[float, float],
    low: float,
    high: float,
    openings: Sides,
    rise: float = 0,
) -> None:
    deep = (zs[1] - zs[0]) / 2
    for side, holes in enumerate(openings):
        along, out = (deep - 0.01, half) if side % 2 else (half - 0.01, deep)
        with mesh.at(z=zs[0] + deep, yaw=90 * side), mesh.at(z=out):
            wall(mesh, infill, along, low, high, holes, 0 if side % 2 else rise)
    corner_posts(mesh, half, zs, low, high + 0.02)


def _jetty(mesh: Mesh, half: float, deep: float) -> None:
    mesh.box(TIMBER, (-half - 0.12, half + 0.12), (LOFT - 0.1, LOFT + 0.16), (deep + 0.07, deep + JETTY + 0.12))
    for side in (-1, 1):
        x = side * (half - 0.13)
        mesh.beam(TIMBER, (x, LOFT - 0.75, deep), (x, LOFT - 0.05, deep + JETTY), 0.18)
    for joist in range(-2, 3):
        # The first would cross the stairs.
        x, back = joist * half / 3.2, STAIR_FOOT + 0.8 if joist == -2 else 0.1 - deep
        mesh.box(TIMBER, (x - 0.09, x + 0.09), (LOFT - 0.27, LOFT - 0.1), (back, deep + JETTY + 0.2))


def _gable_frame(mesh: Mesh, half: float, eaves: float, rise: float, collar: float) -> None:
    reach = half * (1 - (collar - eaves) / rise)
    mesh.block(TIMBER, (0, collar - 0.1, 0), (2 * reach, 0.18, 0.13))
    mesh.block(TIMBER, (0, collar, 0), (0.18, eaves + rise - collar - 0.1, 0.1))
    for side in (-1, 1):
        mesh.beam(TIMBER, (side * half, eaves - 0.1, 0), (0, eaves + rise - 0.1, 0), 0.2, 0.17 + side * 0.005)


def _dormer(mesh: Mesh, tiles: Surface) -> None:
    with mesh.at(yaw=90):
        mesh.prism(PLASTER, [(0, 0), (1.6, 1.7), (0, 1.2)], -0.65, 0.65)
    mesh.box(TIMBER, (-0.7, 0.7), (0, 1.2), (-0.1, 0.04))
    for side in (-1, 1):
        mesh.box(GLOW, (side * 0.04, side * 0.48), (0.34, 0.95), (0, 0.05))
    with mesh.at(0, 1.7, -1.62, pitch=17):
        roofs.slope(mesh, tiles, 0.8, 2, 0.2)


def _woodshed(mesh: Mesh) -> None:
    with mesh.at(0, 2.9, 0, pitch=24):
        roofs.slope(mesh, RED_TILES, 1.8, 2, 0.2)
    for x in (-1.6, 1.6):
        mesh.block(TIMBER, (x, 0, 1.45), (0.18, 2.28, 0.18))
    for row in range(3):
        for log in range(6 - row):
            with mesh.at((log + row / 2) * 0.42 - 1.05, 0.2 + row * 0.38, pitch=90):
                length = 1.0 + (log + row) % 3 * 0.08
                mesh.drum(TIMBER, 0.19, 0.15, length, 4)
                mesh.drum(PLANKS, 0.14, length, length + 0.01, 4)


def _stairs(mesh: Mesh, half: float, deep: float) -> None:
    """They climb northward along the left wall, through a well in the loft's floor."""
    riser, head = (LOFT - FLOOR) / STEPS, STAIR_FOOT - STEPS * TREAD
    for step in range(STEPS):
        top, near = FLOOR + (step + 1) * riser, STAIR_FOOT - step * TREAD
        mesh.box(TIMBER, (-half, STAIR_EDGE - 0.04), (FLOOR, top - 0.08), (near - TREAD, near - 0.04))
        mesh.box(PLANKS, (-half, STAIR_EDGE), (top - 0.08, top), (near - TREAD, near))
    boards = (LOFT - 0.1, LOFT)
    mesh.box(PLANKS, (STAIR_EDGE, half), boards, (-deep, deep + JETTY))
    mesh.box(PLANKS, (-half, STAIR_EDGE), boards, (-deep, head))
    mesh.box(PLANKS, (-half, STAIR_EDGE), boards, (STAIR_FOOT, deep + JETTY))
    rail = STAIR_EDGE + 0.07
    for post in range(5):
        mesh.block(TIMBER, (rail, LOFT, STAIR_FOOT + 0.07 - post * 0.95), (0.1, 0.9, 0.1))
    mesh.box(PLANKS, (rail - 0.07, rail + 0.07), (LOFT + 0.9, LOFT + 1), (STAIR_FOOT - 3.85, STAIR_FOOT + 0.14))
    mesh.box(PLANKS, (-half, rail - 0.07), (LOFT + 0.9, LOFT + 1), (STAIR_FOOT, STAIR_FOOT + 0.14))


def _furnish(mesh: Mesh) -> None:
    with mesh.at(y=FLOOR):
        with mesh.at(1.9, 0, 0.6, yaw=90):
            furniture.supper(mesh)
        with mesh.at(0.4, 0, -1.5):
            furniture.rug(mesh, 2.6, 1.8, RED)
        with mesh.at(-1.3, 0, -3.68):
            furniture.bookcase(mesh)
        with mesh.at(3.12, 1.45, 0, yaw=-90):
            furniture.shelf(mesh)
        with mesh.at(2.7, 0, -2.9):
            furniture.barrel(mesh)
    with mesh.at(y=LOFT):
        with mesh.at(2, 0, 1.6, yaw=-90):
            furniture.bed(mesh)
        with mesh.at(-0.4, 0, 1.4):
            furniture.rug(mesh, 1.8, 2.8, BLUE)
        with mesh.at(2.6, 0, -0.2):
            furniture.crate(mesh, 0.7)
