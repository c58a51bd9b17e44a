"""A dappled deer with antlers."""

from demo.figure import SIDES
from demo.glb import Model

from creatures import gaits
from creatures.beast import INK, WHITE, Beast, coat, square

TAWNY, DARK, CREAM = coat("c4844a"), coat("8e5a38"), coat("f2e0bf")
ANTLER, PINK = coat("e3d2ac"), coat("e6b5a0")
SPOTS = ((-0.36, 0.93), (-0.24, 0.97), (-0.19, 0.87), (-0.08, 0.95), (0.0, 0.86), (0.1, 0.96))


def deer() -> Model:
    beast = Beast("deer", (0, 0.85, 0))
    rump, hips = (0, 0.9, -0.54, 0.26, 0.26), (0, 0.88, -0.42, 0.4, 0.4)
    ribs, chest = (0, 0.87, 0.26, 0.42, 0.46), (0, 0.9, 0.45, 0.28, 0.3)
    body = beast.loft("z", TAWNY, rump, hips, ribs, chest, bevel=0.2, belly=CREAM)
    body.mark("side", CREAM, *(square(z, y, 0.05) for z, y in SPOTS))
    body.mark("top", DARK, square(0, -0.1, 0.1, 0.7))
    body.mark("back", CREAM, square(0, 0.87, 0.18, 0.2))
    beast.part("tail", (0, 1, -0.53))
    beast.loft("y", WHITE, (0, 1.03, -0.53, 0.08, 0.06), (0, 0.94, -0.6, 0.12, 0.07), (0, 0.83, -0.62, 0.03, 0.03))
    for name, x, z in gaits.LEGS:
        x, z, hock, thigh = (x * 0.135, 0.26, 0, 0.17) if z > 0 else (x * 0.135, -0.35, -0.08, 0.26)
        beast.part(name, (x, 0.8, z))
        hoof = (x, 0, z + hock / 2 + 0.01, 0.08, 0.1), (x, 0.07, z + hock / 2, 0.065, 0.07)
        beast.loft("y", INK, *hoof, DARK, (x, 0.42, z + hock, 0.075, 0.085), TAWNY, (x, 0.8, z, 0.14, thigh))
    beast.part("neck", (0, 0.85, 0.32))
    neck = beast.loft("y", TAWNY, (0, 0.85, 0.32, 0.24, 0.3), (0, 1.36, 0.54, 0.15, 0.17))
    neck.mark("front", CREAM, [(-0.06, 1.3), (0.06, 1.3), (0.08, 1.02), (0, 0.9), (-0.08, 1.02)])
    beast.part("head", (0, 1.34, 0.54), "neck")
    skull = (0, 1.39, 0.44, 0.2, 0.2), (0, 1.38, 0.65, 0.23, 0.23)
    muzzle = (0, 1.325, 0.82, 0.12, 0.12), INK, (0, 1.335, 0.855, 0.08, 0.07)
    head = beast.loft("z", TAWNY, *skull, *muzzle, belly=CREAM)
    head.mark("side", INK, square(0.605, 1.41, 0.07))
    head.mark("side", WHITE, square(0.62, 1.425, 0.022), layer=2)
    for _, x in SIDES:
        beam = (x * 0.06, 1.48, 0.54, 0.045, 0.045), (x * 0.19, 1.66, 0.47, 0.04, 0.04)
        beast.loft("y", ANTLER, *beam, (x * 0.21, 1.86, 0.5, 0.015, 0.015))
        beast.loft("y", ANTLER, (x * 0.1, 1.54, 0.52, 0.04, 0.05), (x * 0.11, 1.69, 0.66, 0, 0))
        beast.loft("y", ANTLER, (x * 0.18, 1.64, 0.475, 0.05, 0.04), (x * 0.31, 1.8, 0.38, 0, 0))
    for side, x in SIDES:
        beast.part(f"{side}_ear", (x * 0.1, 1.45, 0.48), "head")
        rings = (
            (x * 0.09, 1.44, 0.48, 0.05, 0.04),
            (x * 0.19, 1.49, 0.47, 0.12, 0.035),
            (x * 0.3, 1.55, 0.47, 0.02, 0.02),
        )
        beast.loft("x", TAWNY, *rings).mark("front", PINK, [(x * 0.13, 1.46), (x * 0.2, 1.46), (x * 0.26, 1.53)])
    return beast.finish(
        {}, gaits.idle(5), gaits.walk(1.1, 20), gaits.gallop(0.6, 44, 0.3, 9), gaits.graze(12, 102, -48, splay=24)
    )
