"""The hero in a helmet and a cape, with a sword and a shield."""

from art import palette
from demo import hero
from demo.figure import Figure, Pose
from demo.glb import Model
from demo.hero import LEATHER, patch
from demo.mesh import Mesh
from demo.surfaces import BLUE, LINEN, PAINT, RED, YELLOW

STEEL = PAINT.dyed(palette.CLAY[5])
MAIL = PAINT.dyed(palette.COAL[4])
STANCE: Pose = {
    "left_arm": (4, -18, 8),
    "left_forearm": (-42, 0, 0),
    "right_arm": (6, -14, -7),
    "right_forearm": (-36, 0, 0),
}


def knight() -> Model:
    figure = Figure("knight", hero.SIZE)
    mesh = figure.mesh
    hero.legs(figure, MAIL.dimmed(0.5), MAIL, STEEL)
    hero.trunk(figure, BLUE, YELLOW)
    hero.arms(figure, STEEL, MAIL, STEEL, LEATHER)
    with figure.on("head"):
        hero.head(mesh)
        _helmet(mesh)
    with figure.on("chest"):
        mesh.block(RED, (0, 1.2, -0.01), (0.42, 0.08, 0.34))
        _diamond(mesh, 1.02, 0.145)
    figure.joint("cloth", (0, 1.23, -0.17), "chest")
    with figure.on("cloth"), mesh.at(0, 1.23, 0, yaw=180, pitch=-4):
        mesh.prism(RED, [(-0.28, -0.68), (0.28, -0.68), (0.2, 0), (-0.2, 0)], 0, 0.03)
        mesh.box(YELLOW, (-0.28, 0.28), (-0.73, -0.68), (0, 0.03))
        _diamond(mesh, -0.32, 0.035)
    with figure.on("right_hand"), mesh.at(0, hero.SIZE.hand, 0, yaw=-90):
        _sword(mesh)
    with figure.on("left_hand"), mesh.at(0.085, 0.76, 0, roll=-90):
        mesh.drum(STEEL, 0.3, 0, 0.04)
        mesh.drum(BLUE, 0.255, -0.01, 0.05)
        mesh.block(LINEN, (0, 0.05, 0), (0.5, 0.006, 0.09))
        mesh.block(LINEN, (0, 0.05, 0), (0.09, 0.012, 0.5))
        mesh.turned(YELLOW, [(0.09, 0.05), (0.06, 0.11), (0, 0.11)])
    return hero.animated(figure, STANCE)


def _diamond(mesh: Mesh, y: float, z: float) -> None:
    for surface, size, lift in ((YELLOW, 0.11, 0), (LINEN, 0.045, 0.005)):
        outline = (0, -1.3), (1, 0), (0, 1.3), (-1, 0)
        mesh.face(surface, [(across * size, y + up * size, z + lift) for across, up in outline])


def _helmet(mesh: Mesh) -> None:
    mesh.box(STEEL, (-0.255, 0.255), (1.65, 1.72), (-0.23, 0.235))
    mesh.box(STEEL, (-0.19, 0.19), (1.72, 1.76), (-0.17, 0.17))
    mesh.box(YELLOW, (-0.265, 0.265), (1.605, 1.65), (-0.24, 0.245))
    mesh.box(STEEL, (-0.255, 0.255), (1.34, 1.605), (-0.23, 0.1))
    mesh.box(YELLOW, (-0.035, 0.035), (1.54, 1.73), (0.22, 0.26))
    for x in (-1, 1):
        mesh.box(MAIL, (x * 0.255, x * 0.275), (1.43, 1.55), (-0.08, 0.04))
        patch(mesh, hero.HAIR, (x * 0.18, x * 0.23), (1.52, 1.605), hero.FACE + 0.004)
    # The plume runs over the crown and down the back.
    mesh.box(RED, (-0.045, 0.045), (1.76, 1.88), (-0.2, 0.14))
    mesh.box(RED.dimmed(0.8), (-0.055, 0.055), (1.66, 1.84), (-0.31, -0.14))
    mesh.box(RED, (-0.04, 0.04), (1.5, 1.72), (-0.35, -0.26))


def _sword(mesh: Mesh) -> None:
    """Along x, with its edges up and down."""
    mesh.box(LEATHER.dimmed(0.6), (-0.11, 0.1), (-0.025, 0.025), (-0.025, 0.025))
    mesh.box(YELLOW, (-0.17, -0.11), (-0.04, 0.04), (-0.035, 0.035))
    mesh.box(YELLOW, (0.1, 0.15), (-0.14, 0.14), (-0.035, 0.035))
    blade = [(0.15, -0.055), (0.76, -0.055), (0.88, 0), (0.76, 0.055), (0.15, 0.055)]
    mesh.prism(PAINT.dyed(palette.SNOW[4]), blade, -0.014, 0.014)
    mesh.box(STEEL.dimmed(0.7), (0.15, 0.68), (-0.014, 0.014), (-0.019, 0.019))
