"""A wild boar, high in the shoulder, with a crest of bristles."""

from demo.figure import SIDES
from demo.glb import Model

from creatures import gaits
from creatures.beast import INK, WHITE, Beast, coat, mirrored, square, streak

HIDE, GRIZZLE, BRISTLE = coat("7a5640"), coat("a3815f"), coat("43302c")
SNOUT = coat("d99488")


def boar() -> Model:
    beast = Beast("boar", (0, 0.5, 0))
    rump, hips = (0, 0.52, -0.58, 0.34, 0.32), (0, 0.5, -0.42, 0.52, 0.5)
    shoulders, collar = (0, 0.55, 0.12, 0.62, 0.66), (0, 0.54, 0.36, 0.52, 0.54)
    body = beast.loft("z", HIDE, rump, hips, shoulders, collar, bevel=0.24, belly=GRIZZLE)
    for y in (0.48, 0.58):
        body.mark("side", GRIZZLE, *streak(0.045, (-0.4, y - 0.03), (-0.1, y), (0.11, y + 0.02)))
    for z, y in ((0.28, 0.8), (0.12, 0.85), (-0.05, 0.82), (-0.22, 0.77), (-0.36, 0.72)):
        beast.loft("y", BRISTLE, (0, y, z, 0.14, 0.24), (0, y + 0.14, z - 0.09, 0.04, 0.07))
    beast.part("tail", (0, 0.63, -0.57))
    root, tuft = (0, 0.64, -0.58, 0.04, 0.05), (0, 0.46, -0.64, 0.04, 0.04)
    beast.loft("y", HIDE, root, tuft, BRISTLE, (0, 0.36, -0.65, 0.08, 0.08))
    for name, x, z in gaits.LEGS:
        x, z = x * 0.17, 0.2 if z > 0 else -0.38
        beast.part(name, (x, 0.38, z))
        hoof = (x, 0, z + 0.01, 0.12, 0.14), (x, 0.07, z, 0.11, 0.11)
        beast.loft("y", INK, *hoof, BRISTLE, (x, 0.19, z, 0.12, 0.12), HIDE, (x, 0.42, z, 0.18, 0.24))
    beast.part("head", (0, 0.55, 0.3))
    cheeks, brow = (0, 0.55, 0.3, 0.44, 0.46), (0, 0.5, 0.58, 0.36, 0.36)
    muzzle, tip = (0, 0.41, 0.76, 0.19, 0.17), (0, 0.41, 0.83, 0.21, 0.18)
    head = beast.loft("z", GRIZZLE, cheeks, brow, HIDE, muzzle, SNOUT, tip, bevel=0.14)
    head.mark("front", INK, *mirrored(square(0.045, 0.41, 0.04, 0.06)))
    head.mark("side", INK, square(0.535, 0.575, 0.065))
    head.mark("side", WHITE, square(0.55, 0.59, 0.02), layer=2)
    for _, x in SIDES:
        tusk = (x * 0.11, 0.35, 0.69, 0.05, 0.06), (x * 0.18, 0.43, 0.73, 0.045, 0.05), (x * 0.18, 0.57, 0.72, 0, 0)
        beast.loft("y", WHITE, *tusk)
    for side, x in SIDES:
        beast.part(f"{side}_ear", (x * 0.15, 0.7, 0.44), "head")
        ear = beast.loft("y", BRISTLE, (x * 0.14, 0.68, 0.45, 0.15, 0.06), (x * 0.24, 0.88, 0.47, 0.04, 0.02))
        ear.mark("front", SNOUT, [(x * 0.13, 0.72), (x * 0.2, 0.72), (x * 0.22, 0.83)])
    return beast.finish({}, gaits.idle(), gaits.walk(0.75, 28), gaits.gallop(0.42, 42, 0.07, 6), gaits.graze(6, 0, 26))
