"""The old keeper, in a robe and a pointed hat, with a lantern on his staff."""

from dataclasses import replace

from art import palette
from demo import hero
from demo.figure import Figure, Move, Pose
from demo.glb import Model
from demo.hero import FACE, INK, LEATHER, SKIN, TAN, patch
from demo.mesh import Mesh
from demo.moves import wave
from demo.surfaces import GLOW, IRON, LINEN, PAINT, YELLOW

ROBE = PAINT.dyed((58, 122, 128, 255))
BEARD = PAINT.dyed(palette.WHITE[3])
STAFF = (-0.4, 0, 0.27)
STANCE: Pose = {"right_arm": (-6, -18, 0), "right_forearm": (-80, 0, 0), "left_arm": (-8, -35, 6)}


def keeper() -> Model:
    figure = Figure("keeper", replace(hero.SIZE, arm_x=0.31))
    mesh = figure.mesh
    hero.arms(figure, ROBE, ROBE, YELLOW, SKIN)
    with figure.on("hips"):
        mesh.turned(YELLOW, [(0, 0.03), (0.3, 0.03), (0.29, 0.1)], 4)
        mesh.turned(ROBE, [(0.29, 0.1), (0.2, 0.78), (0, 0.78)], 4)
        mesh.block(TAN, (0, 0.74, 0), (0.46, 0.06, 0.43))
        with mesh.at(0.14, 0.74, 0.215, pitch=-8):
            mesh.block(YELLOW, (0, -0.07, 0), (0.08, 0.07, 0.03))
            mesh.block(YELLOW, (0, -0.22, 0), (0.025, 0.15, 0.03))
            mesh.block(YELLOW, (0.03, -0.22, 0), (0.035, 0.05, 0.03))
        for x in (-0.11, 0.11):
            mesh.block(LEATHER, (x, 0, 0.22), (0.15, 0.07, 0.3))
        # The staff is planted, so it goes with the hips, and the hand is posed to meet it.
        mesh.block(LEATHER, STAFF, (0.06, 1.9, 0.06))
        with mesh.at(*STAFF):
            mesh.beam(LEATHER, (0.02, 1.86, 0), (-0.14, 2.02, 0), 0.06, 0.07)
            mesh.beam(LEATHER, (-0.11, 2.02, 0), (-0.32, 1.95, 0), 0.05, 0.05)
    with figure.on("chest"):
        mesh.block(ROBE, (0, 0.76, 0), (0.44, 0.46, 0.34))
        mesh.block(ROBE.dimmed(0.6), (0, 1.12, 0), (0.5, 0.16, 0.38))
    with figure.on("head"):
        _head(mesh)
    figure.joint("lantern", (STAFF[0] - 0.28, 1.95, STAFF[2]), "hips")
    with figure.on("lantern"):
        mesh.turned(IRON, [(0, 1.79), (0.11, 1.79), (0.015, 1.87), (0.01, 1.95)], 4)
        mesh.block(GLOW, (0, 1.62, 0), (0.14, 0.17, 0.14))
        mesh.block(IRON, (0, 1.59, 0), (0.18, 0.03, 0.18))
    return figure.finish(STANCE, Move("idle", 4, _idle, keys=24))


def _idle(phase: float) -> Pose:
    return {
        "chest": (1.2 * wave(phase, 2), 0, 0),
        "head": (2 + 4 * wave(phase + 0.1, 2), 12 * wave(phase), 2 * wave(phase)),
        "left_forearm": (-78 + 12 * wave(phase, 2), 0, 0),
        "lantern": (5 * wave(phase + 0.2, 2), 0, 9 * wave(phase, 2)),
    }


def _head(mesh: Mesh) -> None:
    mesh.box(SKIN, (-0.22, 0.22), (1.27, 1.645), (-0.19, FACE))
    mesh.box(BEARD, (-0.24, 0.24), (1.24, 1.63), (-0.22, 0.02))
    mesh.block(SKIN.dyed(palette.RED[4]), (0, 1.4, FACE + 0.04), (0.09, 0.09, 0.1))
    mesh.prism(
        BEARD,
        [(0, 0.88), (0.15, 1.05), (0.23, 1.28), (0.23, 1.39), (-0.23, 1.39), (-0.23, 1.28), (-0.15, 1.05)],
        0.02,
        0.26,
    )
    for x in (-1, 1):
        patch(mesh, INK, (x * 0.08, x * 0.14), (1.47, 1.53), FACE + 0.004)
        with mesh.at(x * 0.12, 1.565, FACE, roll=-x * 12):
            mesh.box(BEARD, (-0.08, 0.08), (-0.02, 0.025), (0, 0.04))
        with mesh.at(x * 0.1, 1.37, 0.26, roll=-x * 20):
            mesh.box(LINEN.dimmed(0.75), (-0.09, 0.09), (-0.03, 0.03), (0, 0.03))
    with mesh.at(0, 1.64, 0, pitch=-4):
        mesh.turned(ROBE.dimmed(0.6), [(0, 0), (0.34, 0), (0.34, 0.03), (0.25, 0.05)])
        mesh.turned(YELLOW, [(0.25, 0.05), (0.23, 0.11)])
        mesh.turned(ROBE, [(0.23, 0.11), (0.12, 0.33), (0, 0.35)])
        with mesh.at(0, 0.28, 0.01, pitch=-28, roll=-14):
            mesh.turned(ROBE, [(0, -0.08), (0.125, 0), (0, 0.3)])
