"""The hall's kit, on a grid of 4. Each piece's origin is in the middle of its floor."""

import math
from itertools import pairwise

from art import palette
from demo.glb import Model
from demo.mesh import Mesh
from demo.surfaces import IRON, PAINT, TIMBER, YELLOW
from quest.masonry import paving

from dungeon import relics
from dungeon.stonework import FACE, FLOOR, HALF_BAY, TRIM, VAULT, band, niche, pier, pierced, pointed, rib, whole

HEIGHT, SPRING, RISE = 5, 2.7, 2.15
DOOR = 0.9, 0, 2, 1.1
"""Half its width, its sill, where its arch springs, and how far that rises."""


def bay() -> Model:
    """A floor and a ribbed vault. Where four meet, their corners make a column."""
    mesh, arch = Mesh(), pointed(HALF_BAY, SPRING, RISE, 5)
    # The floor has a thickness, so carving takes the blocks under it, whose tops would flicker with it.
    mesh.box(FLOOR, (-HALF_BAY, HALF_BAY), (-0.25, 0), (-HALF_BAY, HALF_BAY))
    for side in range(4):
        with mesh.at(yaw=90 * side):
            for (x0, y0), (x1, y1) in pairwise(whole(arch)):
                mesh.face(VAULT, [(x0, y0, abs(x0)), (x0, y0, HALF_BAY), (x1, y1, HALF_BAY), (x1, y1, abs(x1))])
            with mesh.at(yaw=180):
                band(mesh, whole(arch), whole(pointed(HALF_BAY - 0.3, SPRING, RISE - 0.28, 5)), -HALF_BAY, -1.82)
            with mesh.at(yaw=45):
                rib(mesh, [(min(x, 1.85) * math.sqrt(2), y + 0.02) for x, y in arch[1:]], 0.13, 0.2)
            with mesh.at(-HALF_BAY, 0, -HALF_BAY):
                pier(mesh, SPRING, [0])
    top = SPRING + RISE
    mesh.turned(TRIM, [(0, top - 0.4), (0.2, top - 0.33), (0.3, top - 0.15), (0.3, top)])
    return Model("bay", mesh)


def wall() -> Model:
    """Both faces are alike, so one table of a scene makes opposite walls."""
    mesh = Mesh()
    for yaw in (0, 180):
        with mesh.at(yaw=yaw), mesh.at(z=FACE):
            niche(mesh, HALF_BAY, HEIGHT, FACE - 0.04)
            with mesh.at(-0.3, 1, -0.02):
                relics.urn(mesh, 0.75)
            with mesh.at(0.35, 1, 0.02, yaw=-20):
                relics.skull(mesh)
    return Model("wall", mesh)


def doorway() -> Model:
    """A wall with a door in it, which is the node `door`."""
    mesh, leaf, half = Mesh(), Mesh(), DOOR[0]
    for yaw in (0, 180):
        with mesh.at(yaw=yaw):
            pierced(mesh, HALF_BAY, HEIGHT, DOOR, 0, FACE)
            with mesh.at(0, 3.5, FACE + 0.06, pitch=12):
                relics.skull(mesh)
    mesh.box(TRIM.dimmed(0.7), (-HALF_BAY, HALF_BAY), (-0.25, 0.03), (-FACE - 0.1, FACE + 0.1))
    # The leaf is built about its hinge.
    with leaf.at(half):
        for board, ((x0, y0), (x1, y1)) in enumerate(pairwise(whole(pointed(half, DOOR[2], DOOR[3])))):
            outline = [(x1, 0.03), (x0, 0.03), (x0, y0), (x1, y1)]
            leaf.prism(TIMBER.dimmed(1 - board % 2 * 0.3), outline, -0.05, 0.05)
        for y in (0.45, 1.85):
            leaf.box(IRON, (0.02 - half, half - 0.1), (y, y + 0.14), (-0.07, 0.07))
            for stud in range(5):
                leaf.block(YELLOW.dimmed(0.6), (stud * 0.35 - 0.75, y + 0.04, 0), (0.06, 0.06, 0.18))
        leaf.block(IRON, (0.6, 1, 0), (0.2, 0.34, 0.14))
        leaf.block(YELLOW.dimmed(0.6), (0.6, 1.12, 0), (0.1, 0.1, 0.3))
    model = Model("doorway", mesh)
    model.node("door", (-half, 0, 0), mesh=leaf)
    return model


def torch() -> Model:
    """It hangs on a wall at z = 0, and brings its own lamp."""
    mesh = Mesh()
    mesh.box(IRON, (-0.08, 0.08), (-0.2, 0.15), (0, 0.03))
    mesh.beam(IRON, (0, 0.1, 0.01), (0, 0.1, 0.25), 0.04)
    mesh.beam(TIMBER, (0, -0.25, 0.06), (0, 0.25, 0.36), 0.07)
    with mesh.at(0, 0.2, 0.37):
        mesh.turned(IRON, [(0, 0), (0.05, 0), (0.11, 0.15), (0, 0.15)], 6)
        with mesh.at(y=0.15):
            relics.fire(mesh, 0.45)
    model = Model("torch", mesh)
    model.lamp("flame", (0, 0.45, 0.45), 26, 9)
    return model


def carpet() -> Model:
    mesh, cloth = Mesh(), PAINT.dyed(palette.RED[0])
    stripes = (0, cloth), (0.62, YELLOW.dimmed(0.6)), (0.72, cloth.dimmed(0.6)), (0.9, cloth)
    for (start, surface), (end, _) in pairwise(stripes):
        for side in (-1, 1):
            paving(mesh, surface, sorted((side * start, side * end)), (-HALF_BAY, HALF_BAY), 0.02)
    return Model("carpet", mesh)
