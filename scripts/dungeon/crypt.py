"""The second room, which is one piece, and the tomb in it."""

import math

from demo.glb import Model
from demo.mesh import Mesh
from demo.surfaces import BLUE, IRON, RED
from quest.dressing import banner

from dungeon import relics
from dungeon.hall import HEIGHT
from dungeon.stonework import DAMP, FLOOR, TRIM, VAULT, WALL, niche, pier, plain, rib

SIDES, RADIUS = 10, 6.3
SPREAD = math.tan(math.pi / SIDES)
DOME = [(RADIUS * math.cos(step * math.pi / 12), HEIGHT + 2.8 * math.sin(step * math.pi / 12)) for step in range(7)]


def crypt() -> Model:
    """A domed round room. Its south side is left open for a doorway, whose origin is 6.5 from this one's."""
    mesh, half = Mesh(), RADIUS * SPREAD
    mesh.box(FLOOR, (-7, 7), (-0.25, 0), (-7, 6.5))
    mesh.turned(VAULT, DOME[::-1], SIDES)
    cornice = [(RADIUS, HEIGHT + 0.05), (RADIUS - 0.22, HEIGHT + 0.05), (RADIUS - 0.22, HEIGHT - 0.1), (RADIUS, 4.7)]
    mesh.turned(TRIM, cornice, SIDES)
    mesh.turned(TRIM, [(0, 7.3), (0.45, 7.4), (0.7, 7.8)], SIDES)
    for side in range(SIDES):
        with mesh.at(yaw=180 + side * 360 / SIDES):
            with mesh.at(z=-RADIUS):
                if side in (4, 6):
                    plain(mesh, (-half, half), HEIGHT, 0)
                    banner(mesh, RED.dimmed(0.8), 4.3, 1.5, 3)
                elif side:
                    niche(mesh, half, HEIGHT, 0.55)
                    _fill_niche(mesh, side)
                with mesh.at(half, yaw=-180 / SIDES):
                    pier(mesh, HEIGHT - 0.3, (0, 3))
            with mesh.at(yaw=90 - 180 / SIDES):
                rib(mesh, [(radius * math.hypot(1, SPREAD), y) for radius, y in DOME], 0.2, 0.3)
    return Model("crypt", mesh)


def _fill_niche(mesh: Mesh, side: int) -> None:
    if side in (3, 5, 7):
        with mesh.at(0, 1, -0.22):
            relics.crystals(mesh, 1.3, side)
    else:
        for place, (x, y) in enumerate(((-0.3, 0), (0, 0), (0.3, 0), (-0.15, 0.27), (0.15, 0.27), (0, 0.54))):
            with mesh.at(x, 1 + y, -0.2, yaw=(place * 17) % 30 - 15):
                relics.skull(mesh)


def tomb() -> Model:
    """A knight on his tomb, on steps that are strewn with gold. It faces +z."""
    mesh = Mesh()
    for radius, y in ((2.9, 0), (2.3, 0.2)):
        mesh.turned(TRIM.dimmed(0.7), [(radius, y), (radius, y + 0.2), (radius - 0.25, y + 0.2)], SIDES)
        reach = (radius - 0.25) * math.hypot(1, SPREAD)
        bearings = ((side + 0.5) * math.tau / SIDES for side in range(SIDES))
        mesh.face(FLOOR, [(reach * math.sin(bearing), y + 0.2, reach * math.cos(bearing)) for bearing in bearings])
    with mesh.at(y=0.4, yaw=90):
        mesh.block(DAMP, (0, 0, 0), (1.4, 0.16, 2.7))
        mesh.block(WALL, (0, 0.16, 0), (1.1, 0.64, 2.4))
        mesh.block(TRIM, (0, 0.8, 0), (1.4, 0.15, 2.7))
        for yaw in (90, 270):
            with mesh.at(yaw=yaw):
                for x in (-1.15, -0.4, 0.4, 1.15):
                    mesh.block(TRIM, (x, 0.16, 0.55), (0.14, 0.66, 0.14))
                for x in (-0.78, 0, 0.78):
                    shield = (0, 0.25), (0.17, 0.45), (0.17, 0.7), (-0.17, 0.7), (-0.17, 0.45)
                    mesh.prism(RED if x else relics.GOLD, [(x + dx, y) for dx, y in shield], 0.55, 0.59)
        with mesh.at(y=0.95):
            _knight(mesh)
    for seed, (x, y, z, radius) in enumerate(((-1, 0.4, 1.2, 0.5), (1.1, 0.4, 1.1, 0.36), (0.2, 0.4, 1.7, 0.22))):
        with mesh.at(x, y, z):
            relics.coins(mesh, radius, seed)
    model = Model("tomb")
    for side in (-1, 1):
        with mesh.at(side * 2.15, 0.2, 1.55):
            mesh.turned(IRON, [(0.22, 0), (0.04, 0.15), (0.03, 1.2), (0.22, 1.28), (0, 1.28)], 6)
            with mesh.at(y=1.28):
                for x, z, height in ((0, -0.08, 0.34), (-0.11, 0.06, 0.2), (0.11, 0.07, 0.14)):
                    relics.candle(mesh, x, z, height)
        model.lamp("candles", (side * 2.05, 2, 1.7), 14, 5)
    model.node("tomb", mesh=mesh)
    return model


def _knight(mesh: Mesh) -> None:
    mesh.block(BLUE.dimmed(0.5), (0, 0, -0.95), (0.7, 0.12, 0.45))
    mesh.block(TRIM, (0, 0.12, -0.92), (0.34, 0.32, 0.36))
    mesh.block(relics.GOLD, (0, 0.09, -1.1), (0.4, 0.38, 0.12))
    mesh.block(TRIM, (0, 0, -0.33), (0.56, 0.32, 0.8))
    for side in (-1, 1):
        mesh.block(TRIM.dimmed(0.8), (side * 0.35, 0, -0.56), (0.22, 0.35, 0.28))
        mesh.beam(TRIM, (side * 0.38, 0.12, -0.3), (side * 0.05, 0.42, -0.38), 0.14)
        mesh.block(TRIM.dimmed(0.9), (side * 0.15, 0, 0.5), (0.24, 0.24, 0.86))
        mesh.block(TRIM.dimmed(0.8), (side * 0.15, 0, 1), (0.22, 0.42, 0.14))
    mesh.block(relics.GOLD, (0, 0.33, 0.2), (0.1, 0.04, 1.3))
    mesh.block(relics.GOLD, (0, 0.32, -0.18), (0.44, 0.07, 0.08))
