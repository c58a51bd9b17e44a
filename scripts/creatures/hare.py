"""A hare, which sits on its haunches and goes in hops."""

from demo.figure import SIDES
from demo.glb import Model

from creatures import gaits
from creatures.beast import INK, WHITE, Beast, coat, square

FUR, DARK, CREAM, PINK = coat("bf9a68"), coat("9c7850"), coat("f1e4c8"), coat("e8a8a0")
NOSE = coat("8f4f50")


def hare() -> Model:
    beast = Beast("hare", (0, 0.18, -0.05))
    rump, back = (0, 0.17, -0.27, 0.16, 0.16), (0, 0.2, -0.16, 0.27, 0.29)
    ribs, chest = (0, 0.23, 0.05, 0.23, 0.25), (0, 0.26, 0.16, 0.15, 0.17)
    body = beast.loft("z", FUR, rump, back, ribs, chest, bevel=0.25, belly=CREAM)
    body.mark("front", CREAM, square(0, 0.24, 0.1, 0.16))
    beast.loft("z", WHITE, (0, 0.2, -0.25, 0.07, 0.07), (0, 0.22, -0.3, 0.11, 0.11), (0, 0.235, -0.35, 0.06, 0.06))
    for name, x, z in gaits.LEGS:
        if z > 0:
            x *= 0.06
            beast.part(name, (x, 0.2, 0.09))
            paw = (x, 0, 0.12, 0.055, 0.08), (x, 0.04, 0.11, 0.045, 0.05)
            beast.loft("y", CREAM, *paw, FUR, (x, 0.21, 0.09, 0.06, 0.08))
        else:
            x *= 0.125
            beast.part(name, (x, 0.18, -0.12))
            haunch = (x, 0.03, -0.15, 0.06, 0.11), (x, 0.14, -0.12, 0.09, 0.2), (x * 0.9, 0.25, -0.13, 0.05, 0.11)
            beast.loft("y", DARK, *haunch)
            beast.loft("z", CREAM, (x, 0.02, -0.2, 0.055, 0.04), (x, 0.023, 0.03, 0.07, 0.046))
    beast.part("head", (0, 0.31, 0.11))
    skull = (0, 0.39, 0.07, 0.15, 0.14), (0, 0.385, 0.21, 0.18, 0.17)
    head = beast.loft("z", FUR, *skull, (0, 0.355, 0.3, 0.09, 0.085), belly=CREAM)
    head.mark("side", INK, square(0.18, 0.405, 0.055))
    head.mark("side", WHITE, square(0.192, 0.417, 0.018), layer=2)
    head.mark("front", CREAM, square(0, 0.337, 0.088, 0.046))
    head.mark("front", NOSE, [(-0.034, 0.395), (0.034, 0.395), (0, 0.35)], layer=2)
    for side, x in SIDES:
        beast.part(f"{side}_ear", (x * 0.045, 0.45, 0.11), "head")
        rings = (x * 0.045, 0.44, 0.115, 0.045, 0.035), (x * 0.07, 0.58, 0.09, 0.085, 0.03)
        tip = (x * 0.085, 0.67, 0.075, 0.06, 0.025), INK, (x * 0.092, 0.72, 0.07, 0.025, 0.015)
        lining = [(x * 0.05, 0.48), (x * 0.095, 0.58), (x * 0.083, 0.66), (x * 0.047, 0.58)]
        beast.loft("y", FUR, *rings, *tip).mark("front", PINK, lining)
    hop = gaits.gallop(0.55, 24, 0.09, 10, "Walk", reach=0)
    return beast.finish({}, gaits.idle(3), hop, gaits.gallop(0.36, 58, 0.2, 13), gaits.graze(18, 0, 32, splay=42))
