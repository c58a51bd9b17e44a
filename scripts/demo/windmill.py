"""A smock mill, whose sails are a node that one clip turns, and whose door is another."""

import math

from demo import furniture, roofs
from demo.glb import Model
from demo.mesh import Mesh, turn
from demo.surfaces import DRESSED, GLASS, GLOW, IRON, LINEN, PLANKS, PLASTER, RED, RED_TILES, STONE, TEAL, TIMBER

GALLERY, CAP = 3.75, 11.0
HUB = (0, 11.9, 3.0)
LAMP = (0.9, 2.9, 0.6)
SAIL = 6.4
FLOOR, DOOR_HALF, DOOR_HEAD, INSIDE = 0.4, 0.6, 2.5, 2.55
CORNER = 1 / math.cos(math.pi / 8)
"""How much further out an octagon's corners are than its sides."""


def windmill() -> Model:
    mesh = Mesh()
    mesh.drum(STONE.dimmed(0.8), 3.2, 0, 0.4)
    _ground_floor(mesh)
    _smock(mesh)
    _gallery(mesh)
    with mesh.at(y=CAP):
        mesh.drum(TIMBER, 2.0, 0, 0.3)
        mesh.prism(PLANKS, [(-1.75, 0.3), (1.75, 0.3), (1.75, 1.1), (0, 2.9), (-1.75, 1.1)], -2.0, 2.0)
        with mesh.at(y=2.9):
            roofs.gabled(mesh, RED_TILES, 2.25, 1.75, 1.8, 0.45)
        mesh.block(IRON, (0, 3, -1), (0.06, 1.6, 0.06))
        mesh.prism(RED, [(0.03, 4.05), (1.2, 4.3), (0.03, 4.55)], -1.02, -0.98)
    mesh.beam(TIMBER, (0, HUB[1], 1.9), HUB, 0.4)
    with mesh.at(1.4, 3.2, 3.45):
        furniture.lantern(mesh)
    with mesh.at(*LAMP):
        furniture.pendant(mesh, GALLERY - LAMP[1])
    model = Model("windmill", mesh)
    model.lamp("lamp", LAMP, 16, 5.5)
    model.lamp("lantern", (1.4, 3.2, 3.45), 20, 8)
    sails = model.node("sails", HUB, mesh=_sails())
    model.clip("Turn", 14, [(sails, "rotation", [_rolled(quarter * 90) for quarter in range(5)])])
    door = furniture.door(TEAL, 2 * DOOR_HALF - 0.02, DOOR_HEAD - FLOOR - 0.01)
    model.node("door", (DOOR_HALF - 0.01, FLOOR, 3.0), mesh=door)
    return model


def _ground_floor(mesh: Mesh) -> None:
    """Thick stone walls round a room with the millstones. The doorway is in the side that faces +z."""
    spread = math.tan(math.pi / 8)
    for side in range(8):
        with mesh.at(yaw=side * 45):
            if side in (2, 6):
                _windowed_side(mesh)
            elif side:
                mesh.side(STONE, [(3.0, FLOOR), (2.75, GALLERY)], 8)
                mesh.side(PLASTER, [(INSIDE, GALLERY), (INSIDE, FLOOR)], 8)
    for surface, low, high, outwards in ((STONE, 3.0, 2.75, 1), (PLASTER, INSIDE, INSIDE, -1)):
        lintel = low + (high - low) * (DOOR_HEAD - FLOOR) / (GALLERY - FLOOR)
        above = [(-DOOR_HALF, DOOR_HEAD, lintel), (DOOR_HALF, DOOR_HEAD, lintel)]
        mesh.face(surface, [*above, (DOOR_HALF, GALLERY, high), (-DOOR_HALF, GALLERY, high)][::outwards])
        for x in (-1, 1):
            foot = [(x * DOOR_HALF, FLOOR, low), (x * low * spread, FLOOR, low)]
            head = [(x * high * spread, GALLERY, high), (x * DOOR_HALF, GALLERY, high)]
            mesh.face(surface, [*foot, *head][:: outwards * x])
    for x in (-1, 1):
        mesh.box(DRESSED, (x * DOOR_HALF, x * 0.9), (0, DOOR_HEAD), (INSIDE - 0.05, 3.07))
    mesh.box(DRESSED, (-0.9, 0.9), (DOOR_HEAD, 2.75), (INSIDE - 0.05, 3.07))
    mesh.box(DRESSED, (-1, 1), (0, 0.2), (3.07, 3.75))
    mesh.drum(PLANKS, INSIDE, FLOOR, FLOOR + 0.005)
    with mesh.at(y=FLOOR, z=-0.6):
        mesh.drum(TIMBER, 0.95, 0, 0.45)
        mesh.drum(DRESSED, 0.8, 0.45, 0.68)
        mesh.drum(DRESSED.dimmed(0.85), 0.76, 0.7, 0.92)
        mesh.drum(TIMBER, 0.13, 0.45, GALLERY - FLOOR - 0.04)
    with mesh.at(-1.75, FLOOR, 0.6):
        furniture.barrel(mesh)
    with mesh.at(1.8, FLOOR, 0.4, yaw=15):
        furniture.crate(mesh, 0.7)


def _windowed_side(mesh: Mesh) -> None:
    spread, half, sill, head = math.tan(math.pi / 8), 0.45, 1.5, 2.5

    def outside(y: float) -> float:
        return 3.0 - 0.25 * (y - FLOOR) / (GALLERY - FLOOR)

    for surface, depth, outwards in ((STONE, outside, 1), (PLASTER, lambda y: INSIDE, -1)):
        for low, high in ((FLOOR, sill), (head, GALLERY)):
            strip = [(-half, low), (half, low), (half, high), (-half, high)]
            mesh.face(surface, [(x, y, depth(y)) for x, y in strip][::outwards])
        for side in (-1, 1):
            strip = [(half, FLOOR), (depth(FLOOR) * spread, FLOOR), (depth(GALLERY) * spread, GALLERY), (half, GALLERY)]
            mesh.face(surface, [(side * x, y, depth(y)) for x, y in strip][:: outwards * side])
    through = INSIDE - 0.05, 2.98
    for side in (-1, 1):
        mesh.box(DRESSED, (side * (half - 0.02), side * (half + 0.16)), (sill, head), through)
    for ys in ((sill - 0.14, sill + 0.02), (head - 0.02, head + 0.16)):
        mesh.box(DRESSED, (-half - 0.2, half + 0.2), ys, (through[0] - 0.03, through[1] + 0.03))
    pane = [(-half, sill, 2.8), (half, sill, 2.8), (half, head, 2.8), (-half, head, 2.8)]
    mesh.face(GLASS, pane)
    mesh.face(GLASS, pane[::-1])
    mesh.box(LINEN, (-0.03, 0.03), (sill, head), (2.76, 2.84))


def _rolled(degrees: float) -> tuple[float, ...]:
    rotation = turn(roll=degrees)
    return rotation.x, rotation.y, rotation.z, rotation.w


def _radius(y: float) -> float:
    return 2.6 - 0.9 * (y - GALLERY) / (CAP - GALLERY)


def _smock(mesh: Mesh) -> None:
    mesh.turned(PLASTER, [(_radius(GALLERY), GALLERY), (_radius(CAP), CAP)])
    for y in (6.2, 8.6):
        mesh.drum(TIMBER, _radius(y) + 0.05, y, y + 0.2)
    for side in range(8):
        with mesh.at(yaw=side * 45 + 22.5):
            mesh.beam(
                TIMBER, (_radius(GALLERY) * CORNER - 0.04, GALLERY, 0), (_radius(CAP) * CORNER - 0.04, CAP, 0), 0.24
            )
    for yaw, y in ((0, 6.9), (-45, 4.7), (45, 4.7), (90, 6.9), (-90, 6.9), (180, 6.9), (-45, 9.3), (45, 9.3)):
        with mesh.at(yaw=yaw), mesh.at(0, y, _radius(y)):
            mesh.box(TIMBER, (-0.4, 0.4), (0, 1.05), (-0.2, 0.06))
            for side in (-1, 1):
                mesh.box(GLOW, (side * 0.03, side * 0.27), (0.13, 0.92), (0, 0.07))


def _gallery(mesh: Mesh) -> None:
    reach = 3.7
    mesh.drum(PLANKS, reach, GALLERY - 0.05, GALLERY + 0.12)
    width = reach * math.tan(math.pi / 8)
    for side in range(8):
        with mesh.at(yaw=side * 45):
            mesh.beam(TIMBER, (-width, GALLERY + 1, reach - 0.1), (width, GALLERY + 1, reach - 0.1), 0.12)
            mesh.block(TIMBER, (0, GALLERY, reach - 0.1), (0.09, 1, 0.09))
        with mesh.at(yaw=side * 45 + 22.5):
            out = (reach - 0.1) * CORNER
            mesh.block(TIMBER, (out, GALLERY, 0), (0.18, 1.2, 0.18))
            mesh.beam(TIMBER, (2.85 * CORNER, 2.5, 0), (out - 0.1, GALLERY, 0), 0.16)


def _sails() -> Mesh:
    mesh = Mesh()
    with mesh.at(pitch=90):
        mesh.drum(RED, 0.42, -0.2, 0.3)
    for arm in range(4):
        # At rest they make a saltire, as a mill is drawn.
        with mesh.at(roll=arm * 90 + 35):
            mesh.box(TIMBER, (-0.11, 0.11), (0.3, SAIL), (-0.08, 0.2))
            mesh.box(LINEN, (0.11, 1.45), (1.45, SAIL - 0.2), (-0.04, 0))
            mesh.box(PLANKS, (1.42, 1.52), (1.35, SAIL - 0.1), (-0.06, 0.1))
            for bar in range(7):
                y = 1.4 + bar * (SAIL - 1.62) / 6
                mesh.box(PLANKS, (-0.35, 1.6), (y, y + 0.08), (0, 0.08))
    return mesh
