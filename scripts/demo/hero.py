"""The player's avatar: a young adventurer with a scarf and a pack. It is all paint, and so one primitive."""

from art import palette

from demo import moves
from demo.figure import SIDES, Figure, Pose, Proportions
from demo.glb import Model
from demo.mesh import Mesh, Point
from demo.surfaces import BLUE, IRON, LINEN, PAINT, RED, YELLOW, Surface

SIZE = Proportions(knee=0.36, hip=0.68, hand=0.68, elbow=0.94, shoulder=1.16, neck=1.27, leg_x=0.115, arm_x=0.305)
STANCE: Pose = {
    "left_arm": (3, 0, 4),
    "right_arm": (3, 0, -4),
    "left_forearm": (-14, 0, 0),
    "right_forearm": (-14, 0, 0),
}
SKIN = PAINT.dyed((240, 184, 142, 255))
HAIR = PAINT.dyed((150, 82, 44, 255))
LEATHER = PAINT.dyed(palette.SPRUCE[2])
TAN = PAINT.dyed(palette.OAK[2])
INK = IRON.dimmed(0.3)
FACE = 0.21
"""The z of the front of the head."""


def hero() -> Model:
    figure = Figure("hero", SIZE)
    mesh = figure.mesh
    legs(figure, PAINT.dyed(palette.COAL[3]), LEATHER, TAN)
    trunk(figure, BLUE, LINEN)
    arms(figure, BLUE, LINEN, LEATHER, SKIN)
    with figure.on("head"):
        head(mesh)
        _hair(mesh)
    with figure.on("chest"):
        mesh.block(RED, (0, 1.19, 0), (0.4, 0.11, 0.37))
        mesh.prism(RED, [(-0.13, 1.19), (0, 1.05), (0.13, 1.19)], 0.14, 0.175)
        _pack(mesh)
    figure.joint("cloth", (0.13, 1.29, -0.19), "chest")
    with figure.on("cloth"):
        mesh.block(RED, (0, 1.265, -0.11), (0.11, 0.04, 0.26))
        mesh.block(RED, (0, 0.99, -0.245), (0.12, 0.31, 0.03))
        mesh.block(YELLOW, (0, 0.95, -0.245), (0.12, 0.04, 0.03))
    return animated(figure, STANCE)


def animated(figure: Figure, stance: Pose) -> Model:
    clips = moves.IDLE, moves.WALK, moves.RUN, moves.JUMP, moves.ATTACK, moves.HIT, moves.die(stance)
    return figure.finish(stance, *clips)


def patch(mesh: Mesh, surface: Surface, xs: Point, ys: Point, z: float) -> None:
    """A flat rectangle that faces +z."""
    (left, right), (low, high) = sorted(xs), sorted(ys)
    mesh.face(surface, [(left, low, z), (right, low, z), (right, high, z), (left, high, z)])


def legs(figure: Figure, trousers: Surface, boots: Surface, cuffs: Surface) -> None:
    mesh = figure.mesh
    for side, _ in SIDES:
        with figure.on(f"{side}_leg"):
            mesh.block(trousers, (0, 0.32, 0), (0.18, 0.38, 0.19))
        with figure.on(f"{side}_shin"):
            mesh.block(cuffs, (0, 0.28, 0), (0.215, 0.09, 0.23))
            mesh.block(boots, (0, 0.13, 0), (0.185, 0.15, 0.2))
            mesh.block(boots, (0, 0.035, 0.04), (0.2, 0.095, 0.29))
            mesh.block(boots.dimmed(0.4), (0, 0, 0.04), (0.21, 0.035, 0.3))


def trunk(figure: Figure, tunic: Surface, hem: Surface) -> None:
    mesh = figure.mesh
    with figure.on("hips"):
        mesh.block(hem, (0, 0.55, 0), (0.48, 0.04, 0.33))
        mesh.block(tunic, (0, 0.59, 0), (0.47, 0.14, 0.32))
        mesh.block(LEATHER, (0, 0.73, 0), (0.46, 0.09, 0.31))
        mesh.block(YELLOW, (0, 0.72, 0.16), (0.12, 0.11, 0.03))
        patch(mesh, LEATHER, (-0.03, 0.03), (0.75, 0.8), 0.18)
        mesh.block(TAN, (0.15, 0.65, 0.18), (0.11, 0.13, 0.06))
    with figure.on("chest"):
        mesh.block(tunic, (0, 0.76, 0), (0.44, 0.48, 0.28))


def arms(figure: Figure, shoulders: Surface, sleeves: Surface, cuffs: Surface, hands: Surface) -> None:
    mesh = figure.mesh
    for side, _ in SIDES:
        with figure.on(f"{side}_arm"):
            mesh.block(shoulders, (0, 1.04, 0), (0.18, 0.19, 0.2))
            mesh.block(sleeves, (0, 0.91, 0), (0.145, 0.13, 0.16))
        with figure.on(f"{side}_forearm"):
            mesh.block(sleeves, (0, 0.83, 0), (0.135, 0.13, 0.15))
            mesh.block(cuffs, (0, 0.74, 0), (0.16, 0.09, 0.175))
            # The fist is not on the hand's joint, which turns only what is held.
            mesh.block(hands, (0, 0.61, 0), (0.14, 0.13, 0.15))


def head(mesh: Mesh) -> None:
    mesh.box(SKIN, (-0.23, 0.23), (1.29, 1.69), (-0.2, FACE))
    mesh.block(SKIN, (0, 1.2, 0), (0.2, 0.09, 0.2))
    mesh.block(SKIN.dimmed(0.85), (0, 1.41, FACE + 0.01), (0.05, 0.045, 0.04))
    lips = PAINT.dyed(palette.RED[0])
    patch(mesh, lips, (-0.04, 0.04), (1.34, 1.362), FACE + 0.004)
    for x in (-1, 1):
        patch(mesh, lips, (x * 0.04, x * 0.062), (1.355, 1.378), FACE + 0.004)
        patch(mesh, LINEN, (x * 0.135, x * 0.17), (1.44, 1.54), FACE + 0.004)
        patch(mesh, INK, (x * 0.065, x * 0.135), (1.44, 1.54), FACE + 0.004)
        patch(mesh, LINEN, (x * 0.1 - 0.028, x * 0.1), (1.5, 1.53), FACE + 0.008)
        patch(mesh, HAIR.dimmed(0.5), (x * 0.06, x * 0.17), (1.56, 1.582), FACE + 0.004)
        patch(mesh, PAINT.dyed(palette.RED[4]), (x * 0.13, x * 0.205), (1.38, 1.42), FACE + 0.004)


def _hair(mesh: Mesh) -> None:
    light = HAIR.dimmed(1.3)
    mesh.box(HAIR, (-0.255, 0.255), (1.63, 1.74), (-0.235, 0.24))
    mesh.box(HAIR, (-0.25, 0.25), (1.42, 1.63), (-0.23, -0.03))
    mesh.box(light, (-0.19, 0.15), (1.74, 1.775), (-0.17, 0.19))
    mesh.box(light, (-0.09, 0.03), (1.7, 1.8), (0.08, 0.27))
    for left, right, low in ((-0.25, -0.18, 1.55), (-0.06, 0.05, 1.585), (0.05, 0.15, 1.61), (0.19, 0.25, 1.56)):
        mesh.box(HAIR, (left, right), (low, 1.63), (0.19, 0.235))
    for x, low, high in ((-0.17, 1.38, 1.52), (-0.02, 1.35, 1.6), (0.15, 1.39, 1.56)):
        mesh.box(light, (x - 0.055, x + 0.055), (low, high), (-0.25, -0.19))
    for x in (-1, 1):
        mesh.box(HAIR, (x * 0.22, x * 0.25), (1.54, 1.63), (-0.03, 0.19))
        mesh.box(SKIN, (x * 0.23, x * 0.27), (1.42, 1.52), (-0.03, 0.04))


def _pack(mesh: Mesh) -> None:
    mesh.box(TAN, (-0.19, 0.19), (0.86, 1.2), (-0.37, -0.14))
    mesh.box(LEATHER, (-0.2, 0.2), (1.07, 1.22), (-0.385, -0.14))
    mesh.block(LEATHER, (-0.02, 0.96, -0.375), (0.06, 0.11, 0.02))
    mesh.block(YELLOW, (-0.02, 1.02, -0.39), (0.085, 0.07, 0.025))
    with mesh.at(0, 0.78, -0.27, roll=90):
        mesh.drum(PAINT.dyed(palette.GREEN[1]), 0.095, -0.27, 0.27, 6)
        mesh.drum(LINEN, 0.05, -0.28, 0.28, 6)
        for y in (-0.15, 0.15):
            mesh.drum(LEATHER, 0.104, y - 0.02, y + 0.02, 6)
    # A rolled map sticks out of it.
    with mesh.at(-0.15, 1.15, -0.31, roll=20):
        mesh.block(LINEN, (0, 0, 0), (0.075, 0.27, 0.075))
        mesh.block(RED, (0, 0.15, 0), (0.085, 0.03, 0.085))
    for x in (-0.16, 0.16):
        mesh.block(LEATHER, (x, 0.9, 0), (0.055, 0.35, 0.3))
