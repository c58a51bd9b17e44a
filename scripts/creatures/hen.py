"""A russet hen."""

from demo.figure import SIDES, Move, Pose
from demo.glb import Model
from demo.moves import keyed, wave

from creatures.beast import INK, WHITE, Beast, coat, square

RUSSET, RUST, GOLD, CREAM = coat("c06a30"), coat("94462a"), coat("eab05a"), coat("f0d4a0")
PLUME, COMB, BEAK = coat("2c4a48"), coat("dc3434"), coat("f6c23c")


def hen() -> Model:
    beast = Beast("hen", (0, 0.28, 0))
    rump, breast = (0, 0.41, -0.25, 0.14, 0.14), (0, 0.35, 0.23, 0.2, 0.19)
    middle = (0, 0.33, -0.11, 0.33, 0.31), (0, 0.32, 0.12, 0.35, 0.33)
    beast.loft("z", RUSSET, rump, *middle, breast, bevel=0.25, belly=CREAM)
    # The feet of the feathers and of the comb's points differ in height. A model with coplanar faces is drawn twice.
    for x, y, z in ((0, 0.67, -0.3), (0.09, 0.6, -0.35), (-0.09, 0.6, -0.35)):
        quill, vane = (x / 4, 0.39 + x / 20, -0.2, 0.06, 0.1), (x * 0.75, y - 0.08, z + 0.03, 0.04, 0.15)
        beast.loft("y", RUST, quill, vane, PLUME, (x, y, z - 0.02, 0.02, 0.07))
    for side, x in SIDES:
        beast.part(f"{side}_wing", (x * 0.17, 0.42, 0.05))
        shoulder, widest = (x * 0.18, 0.36, 0.11, 0.03, 0.12), (x * 0.19, 0.34, -0.06, 0.05, 0.19)
        beast.loft("z", RUST, shoulder, widest, GOLD, (x * 0.16, 0.39, -0.21, 0.02, 0.05))
        beast.part(f"{side}_leg", (x * 0.08, 0.22, 0))
        beast.loft("y", BEAK, (x * 0.08, 0.01, 0, 0.032, 0.032), (x * 0.08, 0.22, 0, 0.036, 0.036))
        beast.loft("z", BEAK, (x * 0.08, 0.015, -0.04, 0.03, 0.03), (x * 0.08, 0.01, 0.1, 0.11, 0.02))
    beast.part("head", (0, 0.36, 0.12))
    ruff, throat = (0, 0.39, 0.135, 0.24, 0.22), (0, 0.52, 0.17, 0.15, 0.16)
    head = beast.loft("y", GOLD, ruff, throat, (0, 0.64, 0.18, 0.15, 0.17), (0, 0.67, 0.18, 0.1, 0.12))
    head.mark("side", INK, square(0.21, 0.595, 0.045))
    head.mark("side", WHITE, square(0.22, 0.605, 0.015), layer=2)
    beast.loft("z", BEAK, (0, 0.575, 0.255, 0.075, 0.06), (0, 0.56, 0.35, 0, 0))
    beast.loft("y", COMB, (0, 0.55, 0.27, 0.03, 0.04), (0, 0.47, 0.275, 0.05, 0.05))
    for y, z in ((0.72, 0.25), (0.75, 0.18), (0.725, 0.11)):
        beast.loft("y", COMB, (0, 0.655 - z / 30, 0.09 + z / 2, 0.036, 0.07), (0, y, z, 0.028, 0.04))
    return beast.finish({}, _IDLE, Move("Walk", 0.55, _strut), Move("Run", 0.32, _flap), _PECK)


def _strut(phase: float) -> Pose:
    return {
        "body": (3, 0, 6 * wave(phase + 0.25)),
        "head": (6 + 13 * wave(phase, 2), 0, -5 * wave(phase + 0.25)),
        **{f"{side}_leg": (34 * x * wave(phase), 0, 0) for side, x in SIDES},
    }


def _flap(phase: float) -> Pose:
    return {
        "shift": (0, 0.05 * wave(phase) ** 2, 0),
        "body": (16, 0, 5 * wave(phase + 0.25)),
        "head": (4 * wave(phase, 2), 0, 0),
        **{f"{side}_leg": (-12 + 52 * x * wave(phase), 0, 0) for side, x in SIDES},
        **{f"{side}_wing": (0, -x * 35, x * (75 + 40 * wave(phase, 2))) for side, x in SIDES},
    }


def _bowed(body: float, head: float, yaw: float = 0) -> Pose:
    return {"body": (body, 0, 0), "head": (head, yaw, 0), "left_leg": (-body, 0, 0), "right_leg": (-body, 0, 0)}


_LEFT, _RIGHT = {"head": (0, 45, 10)}, {"head": (8, -40, -12)}
_RUFFLED = {"left_wing": (0, -10, 40), "right_wing": (0, 10, -40), "head": (-10, 0, 0)}
# A hen's head moves in jerks.
_IDLE = Move(
    "Idle",
    3.2,
    keyed(
        {0: {}, 0.1: {}, 0.15: _LEFT, 0.4: _LEFT, 0.45: _RIGHT, 0.7: _RIGHT, 0.75: {}, 0.85: _RUFFLED, 0.9: {}, 1: {}}
    ),
    keys=20,
)
_UP, _DOWN = _bowed(22, 25), _bowed(38, 58)
_PECK = Move(
    "Graze",
    2,
    keyed(
        {0: _UP, 0.1: _UP, 0.15: _DOWN, 0.25: _UP, 0.3: _DOWN, 0.45: _bowed(15, 5, 25), 0.7: _UP, 0.75: _DOWN, 1: _UP}
    ),
    keys=20,
)
