"""The skitter: a low, quick beetle with pincers and glowing chevrons."""

from dataclasses import replace

from demo.figure import SIDES, Move, Pose, added
from demo.glb import Model
from demo.moves import keyed, wave
from demo.surfaces import PAINT, Surface

from creatures.beast import Beast, coat, glowing, mirrored, streak

# The faint glow keeps its outline from being lost against the night.
CHITIN = Surface(replace(PAINT.substance, name="chitin", glow=(0.004, 0.018, 0.03), roughness=0.45))
SHELL, DARK, BONE = coat("27566a", CHITIN), coat("1d2c3e", CHITIN), coat("c5d8cc", CHITIN)
SPARK = glowing(0.03, 1.3, 1.1)
LEGS = [(f"{row}_{side}_leg", x, z) for row, z in (("front", 1), ("middle", 0), ("hind", -1)) for side, x in SIDES]
"""Each with the sign of its x, and its row."""


def skitter() -> Model:
    beast = Beast("skitter", (0, 0.28, -0.1))
    tail, widest = (0, 0.26, -0.56, 0.2, 0.13), (0, 0.33, -0.36, 0.5, 0.34)
    shell = beast.loft("z", SHELL, tail, widest, (0, 0.35, 0.03, 0.52, 0.38), bevel=0.3, belly=DARK)
    shell.mark("top", DARK, [(-0.012, 0.03), (0.012, 0.03), (0.012, -0.56), (-0.012, -0.56)])
    for z in (-0.12, -0.26):
        shell.mark("top", SPARK, *mirrored([(0.03, z), (0.25, z + 0.11), (0.03, z - 0.065)]))
    shell.mark("top", SPARK, *mirrored([(0.03, -0.42), (0.15, -0.38), (0.03, -0.5)]))
    shell.mark("side", SPARK, *streak(0.045, (-0.34, 0.31), (-0.12, 0.33), (0.02, 0.33)))
    beast.loft("z", DARK, (0, 0.33, 0.02, 0.42, 0.32), (0, 0.3, 0.23, 0.34, 0.25), bevel=0.25)
    beast.part("head", (0, 0.28, 0.2))
    head = beast.loft("z", SHELL, (0, 0.28, 0.2, 0.3, 0.2), (0, 0.27, 0.33, 0.32, 0.2), (0, 0.25, 0.42, 0.17, 0.12))
    head.mark("front", SPARK, *mirrored([(0.035, 0.27), (0.1, 0.235), (0.155, 0.27), (0.155, 0.345)]))
    horn = (0, 0.35, 0.3, 0.09, 0.11), (0, 0.49, 0.38, 0.05, 0.06)
    beast.loft("y", DARK, *horn, SPARK, (0, 0.6, 0.35, 0, 0))
    for side, x in SIDES:
        beast.part(f"{side}_jaw", (x * 0.09, 0.21, 0.38), "head")
        jaw = (x * 0.08, 0.21, 0.37, 0.06, 0.05), (x * 0.16, 0.2, 0.5, 0.07, 0.045), (x * 0.04, 0.2, 0.64, 0, 0)
        beast.loft("z", BONE, *jaw)
    for name, x, row in LEGS:
        z = row * 0.18 - 0.07
        beast.part(name, (x * 0.16, 0.22, z))
        knee, foot = (x * 0.35, 0.3, z + row * 0.11), (x * 0.43, 0, z + row * 0.22)
        beast.loft("x", DARK, (x * 0.14, 0.2, z, 0.06, 0.06), (*knee, 0.055, 0.055))
        beast.loft("y", SHELL, (knee[0], 0.335, knee[2], 0.065, 0.07), (*foot, 0.015, 0.015))
    return beast.finish({}, Move("Idle", 2, _twitch), _scuttle("Walk", 0.28, 23), _scuttle("Run", 0.18, 31), _ATTACK)


def _jaws(gape: float) -> Pose:
    return {f"{side}_jaw": (0, x * gape, 0) for side, x in SIDES}


def _twitch(phase: float) -> Pose:
    tap = max(wave(phase, 4), 0) * (phase < 0.5)
    return {**_jaws(8 + 10 * wave(phase, 4)), "head": (0, 14 * wave(phase), 0), "front_left_leg": (0, 0, 22 * tap)}


def _scuttle(name: str, seconds: float, stride: float) -> Move:
    """Three legs push while the other three are carried forward."""

    def pose(phase: float) -> Pose:
        joints = {"body": (0, 3 * wave(phase), 0), "head": (0, -3 * wave(phase), 0), **_jaws(10 + 6 * wave(phase))}
        for leg, x, row in LEGS:
            step = phase + 0.5 * ((x > 0) == (row == 0))
            joints[leg] = 0, -x * stride * wave(step), x * 18 * max(wave(step + 0.25), 0)
        return joints

    return Move(name, seconds, pose, keys=12)


# It rears with its pincers wide, and springs.
_PAWING = {leg: (-20, -x * 20, x * 25) if row > 0 else (24, 0, -x * 22 * (row == 0)) for leg, x, row in LEGS}
_REARED = added(_PAWING, _jaws(42), {"body": (-28, 0, 0), "head": (8, 0, 0), "shift": (0, 0, -0.1)})
_SPRUNG = added({leg: (0, x * 25, 0) for leg, x, _ in LEGS}, _jaws(-12), {"body": (4, 0, 0), "shift": (0, 0.06, 0.32)})
_ATTACK = Move("Attack", 0.8, keyed({0: {}, 0.3125: _REARED, 0.4375: _REARED, 0.5625: _SPRUNG, 1: {}}))
