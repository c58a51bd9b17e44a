"""A tortoise with a plated dome."""

from demo.glb import Model

from creatures import gaits
from creatures.beast import INK, WHITE, Beast, coat, mirrored, square

SHELL, PLATE, RIM = coat("5e452e"), coat("b98c48"), coat("d8b871")
SKIN, JAW = coat("93a05e"), coat("cfcf94")


def tortoise() -> Model:
    beast = Beast("tortoise", (0, 0.2, 0))
    base = (0, 0.09, 0, 0.44, 0.56), (0, 0.15, 0, 0.66, 0.78), (0, 0.19, 0, 0.6, 0.72)
    dome = (0, 0.36, 0, 0.5, 0.62), (0, 0.47, 0, 0.26, 0.36)
    beast.loft("y", RIM, *base, bevel=0.27)
    for face in beast.loft("y", SHELL, base[-1], *dome, bevel=0.27).faces[1:]:
        # A plate stands a little proud of each facet.
        middle = sum(face[1:], face[0]) / len(face)
        beast.mesh.face(PLATE, [(middle + (corner - middle) * 0.74) * 1.015 for corner in face])
    beast.part("tail", (0, 0.13, -0.32))
    beast.loft("z", SKIN, (0, 0.13, -0.3, 0.08, 0.06), (0, 0.08, -0.48, 0, 0))
    for name, x, z in gaits.LEGS:
        beast.part(name, (x * 0.2, 0.17, z * 0.2))
        leg = beast.loft("y", SKIN, (x * 0.25, 0, z * 0.24, 0.14, 0.15), (x * 0.2, 0.16, z * 0.2, 0.11, 0.12))
        leg.mark("front", WHITE, *(square(x * 0.25 + toe, 0.018, 0.026, 0.03) for toe in (-0.04, 0, 0.04)))
    beast.part("neck", (0, 0.17, 0.28))
    beast.loft("z", SKIN, (0, 0.16, 0.26, 0.13, 0.11), (0, 0.25, 0.47, 0.1, 0.1), belly=JAW)
    beast.part("head", (0, 0.25, 0.45), "neck")
    skull = (0, 0.28, 0.42, 0.14, 0.13), (0, 0.285, 0.55, 0.17, 0.15)
    head = beast.loft("z", SKIN, *skull, (0, 0.265, 0.62, 0.11, 0.09), belly=JAW)
    head.mark("side", INK, square(0.52, 0.305, 0.05))
    head.mark("side", WHITE, square(0.53, 0.316, 0.016), layer=2)
    head.mark("front", SHELL, square(0, 0.247, 0.14, 0.01), *mirrored(square(0.018, 0.285, 0.012)))
    plod, hurry = gaits.walk(1.2, 28, sway=3), gaits.walk(0.55, 36, "Run", sway=5)
    return beast.finish({}, gaits.idle(7), plod, hurry, gaits.graze(2, 32, 0))
