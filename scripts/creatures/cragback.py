"""The cragback: a beast of rock that walks on its knuckles, with fire in its cracks."""

from dataclasses import replace

from demo.figure import SIDES, Move, Pose
from demo.glb import Model
from demo.moves import keyed, wave
from demo.surfaces import PAINT, Surface

from creatures.beast import Beast, coat, glowing, mirrored, streak

# The faint glow keeps its outline from being lost against the night.
WARM_ROCK = Surface(replace(PAINT.substance, name="rock", glow=(0.014, 0.006, 0.004)))
ROCK, DARK, PALE = coat("67606a", WARM_ROCK), coat("433c48", WARM_ROCK), coat("8f8888", WARM_ROCK)
EMBER = glowing(1.25, 0.27, 0.005)
CRAGS = ((0, 1.5, 0.05, 0.36), (0.17, 1.42, -0.14, 0.3), (-0.16, 1.36, -0.22, 0.32), (0.03, 1.16, -0.46, 0.27))
"""The x, y and z of the foot of each, and its height."""


def cragback() -> Model:
    beast = Beast("cragback", (0, 0.7, -0.42))
    rump, loins = (0, 0.78, -0.72, 0.4, 0.36), (0, 0.86, -0.48, 0.6, 0.66)
    shoulders, chest = (0, 1.16, 0.06, 0.72, 0.88), (0, 1.18, 0.36, 0.54, 0.62)
    body = beast.loft("z", ROCK, rump, loins, shoulders, chest, bevel=0.24, belly=DARK)
    body.mark("side", EMBER, *streak(0.06, (-0.1, 1.4), (-0.28, 1.14), (-0.18, 0.98), (-0.36, 0.72)))
    body.mark("side", EMBER, *streak(0.045, (-0.26, 1.14), (-0.44, 1.02), (-0.58, 0.84)))
    body.mark("back", EMBER, *streak(0.06, (-0.16, 1.14), (0.05, 0.92), (-0.06, 0.8), (0.06, 0.62)))
    for x, y, z, height in CRAGS:
        root, collar = (x, y - 0.12, z, 0.3, 0.34), (x * 1.1, y + 0.07, z - 0.03, 0.25, 0.28)
        crag = (x * 1.12, y + 0.1, z - 0.035, 0.25, 0.28), (x * 1.5, y + height, z - 0.14, 0.08, 0.11)
        beast.loft("y", DARK, root, collar, EMBER, crag[0], PALE, crag[1])
    _head(beast)
    for side, x in SIDES:
        _arm(beast, side, x)
        beast.part(f"hind_{side}_leg", (x * 0.24, 0.68, -0.48))
        foot = (x * 0.26, 0, -0.48, 0.28, 0.36), (x * 0.26, 0.16, -0.52, 0.21, 0.24)
        beast.loft("y", DARK, *foot, ROCK, (x * 0.26, 0.44, -0.43, 0.26, 0.33), (x * 0.22, 0.78, -0.5, 0.22, 0.3))
    return beast.finish({}, Move("Idle", 4, _heave), _lumber("Walk", 1.3, 19), _lumber("Run", 0.85, 27), _ATTACK)


def _head(beast: Beast) -> None:
    beast.part("head", (0, 1.15, 0.32))
    head = beast.loft("z", DARK, (0, 1.14, 0.3, 0.4, 0.4), (0, 1.1, 0.66, 0.36, 0.34))
    head.mark("front", EMBER, *mirrored([(0.035, 1.1), (0.14, 1.1), (0.165, 1.21), (0.035, 1.16)]))
    head.mark("front", EMBER, [(-0.15, 1.04), (0.15, 1.04), (0.15, 0.98), (-0.15, 0.98)])
    beast.loft("z", PALE, (0, 1.33, 0.36, 0.36, 0.12), (0, 1.27, 0.69, 0.44, 0.1))
    beast.loft("z", ROCK, (0, 0.94, 0.34, 0.42, 0.2), (0, 0.93, 0.75, 0.4, 0.15))
    for x, height in ((-0.16, 0.14), (0, 0.06), (0.16, 0.14)):
        beast.loft("y", PALE, (x, 1, 0.71, 0.075, 0.07), (x * 1.1, 1 + height, 0.73, 0, 0))


def _arm(beast: Beast, side: str, x: int) -> None:
    beast.part(f"{side}_arm", (x * 0.33, 1.28, 0.18))
    boulder = (x * 0.3, 1.52, 0.17, 0.18, 0.26), (x * 0.335, 1.3, 0.18, 0.26, 0.44)
    upper = beast.loft("y", PALE, *boulder, ROCK, (x * 0.345, 0.78, 0.14, 0.19, 0.24))
    upper.mark("side", EMBER, *streak(0.05, (0.28, 1.3), (0.14, 1.14), (0.21, 1.02), (0.13, 0.86)))
    beast.part(f"front_{side}_leg", (x * 0.345, 0.78, 0.14), f"{side}_arm")
    beast.loft("y", EMBER, (x * 0.345, 0.82, 0.14, 0.14, 0.18), (x * 0.345, 0.7, 0.15, 0.16, 0.2))
    elbow, wrist = (x * 0.345, 0.735, 0.15, 0.21, 0.26), (x * 0.315, 0.3, 0.28, 0.3, 0.4)
    fist = (x * 0.315, 0.09, 0.32, 0.3, 0.42), (x * 0.315, 0, 0.31, 0.24, 0.3)
    fore = beast.loft("y", ROCK, elbow, wrist, DARK, *fist)
    # The back of the arm is what faces its prey in the wind-up.
    crack = streak(0.055, (x * 0.37, 0.68), (x * 0.28, 0.52), (x * 0.35, 0.42), (x * 0.28, 0.2))
    fore.mark("front", EMBER, *crack)
    fore.mark("back", EMBER, *crack)
    for knuckle in (0.265, 0.365):
        fore.mark("front", EMBER, [(x * knuckle - 0.012, 0.09), (x * knuckle + 0.012, 0.09), (x * knuckle, 0.27)])


def _reared(body: float, upper: float, fore: float, head: float) -> Pose:
    """On its hind legs, which stay upright."""
    return {
        "body": (body, 0, 0),
        "head": (head, 0, 0),
        **{f"hind_{side}_leg": (-body, 0, 0) for side, _ in SIDES},
        **{f"{side}_arm": (upper, 0, 0) for side, _ in SIDES},
        **{f"front_{side}_leg": (fore, 0, 0) for side, _ in SIDES},
    }


def _heave(phase: float) -> Pose:
    breath = 0.5 + 0.5 * wave(phase, 2)
    return {**_reared(2 * breath, 10 * breath, -26 * breath, 0), "head": (-4 * breath, 16 * wave(phase), 0)}


def _lumber(name: str, seconds: float, stride: float) -> Move:
    def pose(phase: float) -> Pose:
        swing = wave(phase)
        return {
            "body": (2, 4 * swing, 3 * wave(phase + 0.25)),
            "head": (4 * wave(phase - 0.1, 2), -6 * swing, 0),
            **{f"{side}_arm": (stride * x * swing, 0, 0) for side, x in SIDES},
            **{f"front_{side}_leg": (-34 * max(-x * wave(phase + 0.25), 0), 0, 0) for side, x in SIDES},
            **{f"hind_{side}_leg": (-1.5 * stride * x * swing, 0, 0) for side, x in SIDES},
        }

    return Move(name, seconds, pose)


# It rears with both fists raised, and pounds the ground.
_RAISED, _POUNDED = _reared(-24, -95, -45, 10), _reared(24, -63, 0, -30)
_ATTACK = Move("Attack", 0.8, keyed({0: {}, 0.375: _RAISED, 0.4375: _RAISED, 0.5625: _POUNDED, 0.75: _POUNDED, 1: {}}))
