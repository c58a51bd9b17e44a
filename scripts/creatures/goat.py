"""A shaggy mountain goat, dark in front and pale behind, with swept horns and a beard."""

from demo.figure import SIDES
from demo.glb import Model

from creatures import gaits
from creatures.beast import INK, WHITE, Beast, coat, square

PALE, BROWN, HORN = coat("ebe2d0"), coat("6f5148"), coat("c2a878")
AMBER, NOSE = coat("f0c04a"), coat("d99a94")


def goat() -> Model:
    beast = Beast("goat", (0, 0.6, 0))
    rump, hips = (0, 0.65, -0.46, 0.28, 0.26), (0, 0.61, -0.35, 0.42, 0.42)
    waist, ribs, chest = (0, 0.6, 0.02, 0.46, 0.45), (0, 0.61, 0.26, 0.44, 0.48), (0, 0.63, 0.39, 0.3, 0.32)
    body = beast.loft("z", PALE, rump, hips, waist, BROWN, ribs, chest, bevel=0.22)
    body.mark("side", BROWN, *([(0.02, y - 0.06), (0.02, y + 0.06), (-0.1, y)] for y in (0.54, 0.66)))
    for _, x in SIDES:
        for z, colour in ((-0.13, PALE), (0.05, BROWN)):
            beast.loft("y", colour, (x * 0.18, 0.5, z, 0.08, 0.22), (x * 0.19, 0.31, z - 0.03, 0.02, 0.06))
    beast.part("tail", (0, 0.76, -0.43))
    beast.loft("y", PALE, (0, 0.74, -0.43, 0.1, 0.1), (0, 0.91, -0.53, 0.04, 0.03))
    for name, x, z in gaits.LEGS:
        x, z, hock, colour = (x * 0.13, 0.23, 0, BROWN) if z > 0 else (x * 0.13, -0.3, -0.05, PALE)
        beast.part(name, (x, 0.5, z))
        hoof = (x, 0, z + 0.01, 0.1, 0.12), (x, 0.06, z, 0.08, 0.085)
        beast.loft("y", INK, *hoof, PALE, (x, 0.25, z + hock, 0.09, 0.1), colour, (x, 0.52, z, 0.15, 0.2))
    beast.part("neck", (0, 0.62, 0.27))
    beast.loft("y", BROWN, (0, 0.62, 0.27, 0.26, 0.28), (0, 0.98, 0.43, 0.17, 0.19))
    beast.part("head", (0, 0.96, 0.44), "neck")
    skull = (0, 1, 0.34, 0.21, 0.21), (0, 0.985, 0.54, 0.23, 0.24)
    head = beast.loft("z", BROWN, *skull, (0, 0.925, 0.66, 0.15, 0.15), PALE, (0, 0.915, 0.72, 0.13, 0.12))
    head.mark("top", PALE, square(0, 0.55, 0.06, 0.22))
    head.mark("front", NOSE, [(-0.04, 0.96), (0.04, 0.96), (0, 0.91)])
    head.mark("side", AMBER, square(0.495, 1.02, 0.075, 0.06))
    head.mark("side", INK, square(0.495, 1.02, 0.055, 0.024), layer=2)
    beast.loft("y", WHITE, (0, 0.87, 0.64, 0.08, 0.09), (0, 0.68, 0.62, 0.015, 0.02))
    for _, x in SIDES:
        rise = (x * 0.06, 1.08, 0.49, 0.07, 0.08), (x * 0.08, 1.23, 0.39, 0.065, 0.09)
        beast.loft("z", HORN, *rise, (x * 0.11, 1.27, 0.26, 0.05, 0.06), (x * 0.15, 1.17, 0.12, 0, 0))
    for side, x in SIDES:
        beast.part(f"{side}_ear", (x * 0.1, 1.04, 0.39), "head")
        rings = (
            (x * 0.1, 1.04, 0.39, 0.05, 0.04),
            (x * 0.19, 1.01, 0.39, 0.09, 0.04),
            (x * 0.27, 0.96, 0.39, 0.03, 0.02),
        )
        beast.loft("x", PALE, *rings)
    return beast.finish(
        {}, gaits.idle(), gaits.walk(0.9, 24), gaits.gallop(0.48, 42, 0.18, 9), gaits.graze(9, 90, -48, splay=20)
    )
