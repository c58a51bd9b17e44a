"""A goblin with a club. There are many at once, so it is one primitive of few triangles."""

from dataclasses import replace

from art import palette
from demo import moves
from demo.figure import SIDES, Figure, Move, Pose, Proportions
from demo.glb import Model
from demo.hero import INK, LEATHER, TAN, patch
from demo.mesh import Mesh
from demo.surfaces import LINEN, ORANGE, PAINT, PINK, YELLOW

SIZE = Proportions(knee=0.17, hip=0.34, hand=0.33, elbow=0.5, shoulder=0.68, neck=0.74, leg_x=0.1, arm_x=0.235)
STANCE: Pose = {
    "chest": (12, 0, 0),
    "head": (-12, 0, 0),
    "left_arm": (-10, 0, 12),
    "left_forearm": (-20, 0, 0),
    "right_arm": (-14, -15, -12),
    "right_forearm": (-45, 0, 0),
    "left_leg": (-14, 12, 0),
    "left_shin": (14, 0, 0),
    "right_leg": (-14, -12, 0),
    "right_shin": (14, 0, 0),
}
HIDE = PAINT.dyed(palette.BIRCH_LEAF[2])
RAGS = PAINT.dyed((122, 62, 112, 255))


def goblin() -> Model:
    figure = Figure("goblin", SIZE)
    mesh = figure.mesh
    with figure.on("hips"):
        mesh.block(RAGS, (0, 0.28, 0), (0.37, 0.12, 0.29))
        mesh.block(LEATHER, (0, 0.4, 0), (0.39, 0.06, 0.31))
        patch(mesh, LINEN, (-0.04, 0.04), (0.39, 0.47), 0.16)
    with figure.on("chest"):
        mesh.block(RAGS, (0, 0.42, 0), (0.34, 0.33, 0.26))
        mesh.face(HIDE, [(0, 0.52, 0.135), (0.12, 0.75, 0.135), (-0.12, 0.75, 0.135)])
    with figure.on("head"):
        _head(mesh)
    for side, x in SIDES:
        figure.joint(f"{side}_ear", (x * 0.21, 0.95, 0), "head")
        with figure.on(f"{side}_ear"):
            _ear(mesh, x)
        with figure.on(f"{side}_arm"):
            mesh.block(HIDE, (0, 0.47, 0), (0.11, 0.25, 0.11))
        with figure.on(f"{side}_forearm"):
            mesh.block(LEATHER, (0, 0.39, 0), (0.12, 0.12, 0.12))
            mesh.block(HIDE, (0, 0.26, 0), (0.14, 0.13, 0.14))
        with figure.on(f"{side}_leg"):
            mesh.block(HIDE, (0, 0.15, 0), (0.12, 0.19, 0.12))
        with figure.on(f"{side}_shin"):
            mesh.block(TAN, (0, 0.07, 0), (0.13, 0.1, 0.13))
            mesh.block(HIDE, (0, 0, 0.04), (0.15, 0.07, 0.24))
    with figure.on("right_hand"), mesh.at(0, SIZE.hand, 0, pitch=90):
        mesh.turned(TAN, [(0, -0.11), (0.028, -0.11), (0.035, 0.16), (0.09, 0.44), (0.06, 0.52), (0, 0.52)], 5)
        for stud in range(4):
            with mesh.at(0, 0.37 + stud % 2 * 0.05, yaw=stud * 90, pitch=90):
                mesh.turned(LINEN, [(0.025, 0.06), (0, 0.16)], 3)
    scamper = Move("walk", 0.45, moves.gait(stride=44, knee=55, elbow=8, lean=8, hop=0.07))
    # Its swing is slower than the knight's, so that the player sees it coming.
    swing = replace(moves.ATTACK, seconds=0.6)
    return figure.finish(STANCE, replace(moves.IDLE, seconds=2), scamper, swing, moves.HIT, moves.die(STANCE))


def _head(mesh: Mesh) -> None:
    mesh.box(HIDE, (-0.22, 0.22), (0.74, 1.09), (-0.16, 0.2))
    mesh.box(HIDE.dimmed(0.85), (-0.18, 0.18), (0.73, 0.8), (0.1, 0.24))
    patch(mesh, INK, (-0.15, 0.15), (0.8, 0.83), 0.204)
    with mesh.at(0, 0.92, 0.19, pitch=18):
        mesh.box(HIDE.dimmed(1.2), (-0.035, 0.035), (-0.04, 0.035), (0, 0.14))
    for x in (-1, 1):
        mesh.block(LINEN, (x * 0.12, 0.8, 0.22), (0.04, 0.07, 0.03))
        patch(mesh, YELLOW.dyed(palette.YELLOW[3]), (x * 0.06, x * 0.18), (0.91, 1), 0.204)
        patch(mesh, INK, (x * 0.08, x * 0.125), (0.92, 0.99), 0.208)
        with mesh.at(x * 0.115, 1.005, 0.2, roll=x * 18):
            mesh.box(HIDE.dimmed(0.3), (-0.085, 0.085), (-0.018, 0.022), (0, 0.025))
    with mesh.at(yaw=90):
        for back, top in ((-0.16, 1.2), (-0.05, 1.18), (0.06, 1.15)):
            mesh.prism(ORANGE, [(back, 1.09), (back + 0.11, 1.09), (back + 0.11, top)], -0.04, 0.04)


def _ear(mesh: Mesh, x: int) -> None:
    outline, hollow = [(0, 0.86), (0.12, 0.9), (0.23, 1.09), (0, 1.02)], [(0.01, 0.9), (0.17, 1.04), (0.01, 0.99)]
    # A mirrored outline is reversed, to stay anticlockwise.
    mesh.prism(HIDE, [(x * across, y) for across, y in outline[::x]], -0.02, 0.03)
    mesh.face(PINK.dimmed(0.7), [(x * across, y, 0.034) for across, y in hollow[::x]])
