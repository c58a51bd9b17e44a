"""The gloomling: a hunched imp of shadow, with long arms, a bat's ears and eyes like lamps."""

from dataclasses import replace

from demo.figure import SIDES, Move, Pose
from demo.glb import Model
from demo.moves import keyed, wave
from demo.surfaces import PAINT, Surface

from creatures.beast import Beast, coat, glowing, mirrored, square

# The faint glow keeps its outline from being lost against the night.
SHADOW = Surface(replace(PAINT.substance, name="shadow", glow=(0.022, 0.014, 0.05)))
SKIN, DARK, PALE = coat("4a4078", SHADOW), coat("28224a", SHADOW), coat("8478b4", SHADOW)
LAMP = glowing(1.7, 1.3, 0.15)


def gloomling() -> Model:
    beast = Beast("gloomling", (0, 0.5, -0.1))
    hips, waist = (0, 0.42, -0.12, 0.26, 0.2), (0, 0.6, -0.11, 0.24, 0.2)
    chest, hump = (0, 0.88, 0, 0.46, 0.38), (0, 1.03, 0.03, 0.28, 0.24)
    body = beast.loft("y", SKIN, hips, waist, chest, hump, bevel=0.22)
    body.mark("front", PALE, [(-0.09, 0.84), (0.09, 0.84), (0, 0.56)])
    for y, z, size in ((0.99, -0.05, 0.2), (0.87, -0.15, 0.17), (0.73, -0.17, 0.13)):
        spine = (0, y, z, 0.07, 0.14), (0, y + size * 0.5, z - size * 0.6, 0.03, 0.06)
        beast.loft("z", DARK, *spine, LAMP, (0, y + size * 0.95, z - size, 0, 0))
    beast.part("tail", (0, 0.48, -0.2))
    curl = (0, 0.48, -0.2, 0.07, 0.07), (0, 0.36, -0.42, 0.045, 0.05), (0, 0.48, -0.58, 0.025, 0.04)
    beast.loft("z", DARK, *curl)
    beast.loft("y", LAMP, (0, 0.46, -0.575, 0, 0), (0, 0.52, -0.59, 0.07, 0.07), (0, 0.66, -0.6, 0, 0))
    _head(beast)
    for side, x in SIDES:
        _arm(beast, side, x)
        beast.part(f"{side}_leg", (x * 0.11, 0.48, -0.12))
        shin = (x * 0.15, 0.03, -0.12, 0.06, 0.07), (x * 0.16, 0.28, 0.02, 0.09, 0.11)
        beast.loft("y", DARK, *shin, SKIN, (x * 0.1, 0.5, -0.12, 0.13, 0.17))
        beast.loft("z", DARK, (x * 0.15, 0.035, -0.17, 0.07, 0.07), (x * 0.17, 0.01, 0.09, 0.13, 0.02))
    return beast.finish({}, Move("Idle", 3, _lurk), _lope("Walk", 0.7, 32, 4), _lope("Run", 0.44, 52, 20), _ATTACK)


def _head(beast: Beast) -> None:
    beast.part("head", (0, 0.92, 0.14))
    chin, cheeks = (0, 0.78, 0.3, 0.18, 0.18), (0, 0.92, 0.27, 0.42, 0.32)
    head = beast.loft("y", SKIN, chin, cheeks, (0, 1.1, 0.27, 0.42, 0.32), (0, 1.17, 0.25, 0.28, 0.22))
    eye = [(0.035, 0.96), (0.08, 0.925), (0.16, 0.925), (0.21, 0.97), (0.21, 1.085), (0.035, 1.025)]
    head.mark("front", LAMP, *mirrored(eye))
    head.mark("side", LAMP, [(0.43, 0.97), (0.43, 1.085), (0.33, 1.095)])
    head.mark("front", DARK, *mirrored(square(0.11, 0.995, 0.028, 0.075)), layer=2)
    head.mark("front", DARK, [(-0.13, 0.885), (-0.06, 0.81), (0.06, 0.81), (0.13, 0.885)])
    head.mark("front", LAMP, *([(x - 0.022, 0.88), (x + 0.022, 0.88), (x, 0.83)] for x in (-0.07, 0, 0.07)), layer=2)
    for _, x in SIDES:
        rings = (x * 0.19, 1.04, 0.22, 0.12, 0.07), (x * 0.29, 1.11, 0.19, 0.2, 0.04), (x * 0.42, 1.3, 0.13, 0, 0)
        beast.loft("x", SKIN, *rings).mark("front", PALE, [(x * 0.23, 1.04), (x * 0.3, 1.06), (x * 0.38, 1.24)])


def _arm(beast: Beast, side: str, x: int) -> None:
    beast.part(f"{side}_arm", (x * 0.24, 0.88, 0.03))
    beast.loft("y", SKIN, (x * 0.23, 0.94, 0.03, 0.13, 0.15), (x * 0.33, 0.56, -0.02, 0.07, 0.075))
    beast.part(f"{side}_forearm", (x * 0.33, 0.58, -0.02), f"{side}_arm")
    wrist, knuckles = (x * 0.33, 0.33, 0.12, 0.08, 0.09), (x * 0.33, 0.23, 0.16, 0.15, 0.09)
    beast.loft("y", SKIN, (x * 0.33, 0.6, -0.03, 0.075, 0.08), wrist, DARK, knuckles)
    for spread in (-0.05, 0, 0.05):
        beast.loft("y", LAMP, (x * 0.33 + spread, 0.23, 0.17, 0.04, 0.05), (x * 0.33 + spread * 1.4, 0.08, 0.15, 0, 0))


def _arms(upper: float, fore: float, out: float = 0) -> Pose:
    return {
        **{f"{side}_arm": (upper, x * out, 0) for side, x in SIDES},
        **{f"{side}_forearm": (fore, 0, 0) for side, _ in SIDES},
    }


def _leaning(degrees: float) -> Pose:
    return {"body": (degrees, 0, 0), "left_leg": (-degrees, 0, 0), "right_leg": (-degrees, 0, 0)}


def _lurk(phase: float) -> Pose:
    breath = wave(phase, 2)
    return {
        **_leaning(3 * breath),
        **_arms(-4 * breath, -6 + 6 * wave(phase - 0.1, 2)),
        "head": (-3 * breath, 22 * wave(phase), 12 * wave(phase + 0.1)),
        "tail": (0, 28 * wave(phase), 0),
    }


def _lope(name: str, seconds: float, stride: float, lean: float) -> Move:
    def pose(phase: float) -> Pose:
        swing = wave(phase)
        return {
            "shift": (0, lean / 250 * swing**2, 0),
            "body": (lean, 9 * swing, 4 * wave(phase + 0.25)),
            "head": (-lean + 3 * wave(phase, 2), -9 * swing, 0),
            "tail": (0, 25 * wave(phase - 0.2), 0),
            **{f"{side}_leg": (stride * x * swing - lean, 0, 0) for side, x in SIDES},
            **{f"{side}_arm": (-stride * 0.8 * x * swing - lean, 0, x * 4) for side, x in SIDES},
            **{f"{side}_forearm": (-lean - 12 - 16 * x * wave(phase - 0.12), 0, 0) for side, x in SIDES},
        }

    return Move(name, seconds, pose)


# It rears with both claws overhead, and rakes them down.
_REARED = {**_leaning(-20), **_arms(-135, -25, 28), "head": (10, 0, 0), "tail": (25, 0, 0), "shift": (0, 0, -0.06)}
_RAKED = {**_leaning(26), **_arms(-88, 12, -14), "head": (-22, 0, 0), "shift": (0, 0, 0.22)}
_SPENT = {**_leaning(28), **_arms(-48, 0, -18), "head": (-20, 0, 0), "shift": (0, 0, 0.2)}
_ATTACK = Move("Attack", 0.8, keyed({0: {}, 0.375: _REARED, 0.4375: _REARED, 0.5625: _RAKED, 0.6875: _SPENT, 1: {}}))
