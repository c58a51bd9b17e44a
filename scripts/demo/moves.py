"""The clips of a Figure. All play in place. They also move its ears and its "cloth", if it has them."""

import math
from collections.abc import Callable
from itertools import pairwise

from demo.figure import SIDES, Move, Pose, added, scaled


def wave(phase: float, cycles: int = 1) -> float:
    return math.sin(phase * cycles * math.tau)


def keyed(poses: dict[float, Pose]) -> Callable[[float], Pose]:
    """Eases from each pose to the next. They are given by their phase."""

    def pose(phase: float) -> Pose:
        start, end = next(span for span in pairwise(poses) if phase <= span[1])
        part = (phase - start) / (end - start)
        eased = part * part * (3 - 2 * part)
        return added(scaled(poses[start], 1 - eased), scaled(poses[end], eased))

    return pose


def _idle(phase: float) -> Pose:
    breath = wave(phase, 2)
    return {
        "chest": (1.5 * breath, 3 * wave(phase), 0),
        "head": (-2 * breath, 12 * wave(phase - 0.06), 0),
        "left_arm": (-2 * breath, 0, 2 + 1.5 * breath),
        "right_arm": (-2 * breath, 0, -2 - 1.5 * breath),
        "left_leg": (-2, 6, 2),
        "right_leg": (2, -6, -2),
        "cloth": (4 + 3 * wave(phase - 0.1, 2), 0, 3 * wave(phase)),
    }


def gait(stride: float, knee: float, elbow: float, lean: float, hop: float) -> Callable[[float], Pose]:
    def pose(phase: float) -> Pose:
        swing = wave(phase)
        joints = {
            "shift": (0, hop * swing**2, 0),
            "hips": (lean / 2, -5 * swing, 0),
            "chest": (lean / 2, 13 * swing, 2 * wave(phase + 0.25)),
            "head": (-lean * 0.7 + 2 * wave(phase, 2), -7 * swing, 0),
            "cloth": (14 + 2 * lean + 8 * wave(phase - 0.1, 2), 0, 7 * swing),
            "right_hand": (elbow * 0.6, 0, 0),
        }
        for side, x in SIDES:
            joints[f"{side}_ear"] = (0, x * 12, x * 12 * wave(phase - 0.1, 2))
            # The knee is most bent as the leg starts to come forward.
            bend = max(0, x * wave(phase + 0.33))
            joints[f"{side}_leg"] = (-x * stride * swing - lean / 2 - knee * 0.2 * bend, 0, 0)
            joints[f"{side}_shin"] = (4 + knee * bend, 0, 0)
            joints[f"{side}_arm"] = (x * stride * 0.9 * swing + elbow * 0.2, 0, x * 3)
            joints[f"{side}_forearm"] = (-elbow + x * 10 * swing, 0, 0)
        return joints

    return pose


def _jump(phase: float) -> Pose:
    """Only the cloth and the arms stir, so it can loop or stop for as long as the fall lasts."""
    return {
        "shift": (0, 0.06, 0),
        "chest": (5, -8, 0),
        "head": (-8, 6, 0),
        "left_leg": (-62, 0, 4),
        "left_shin": (80, 0, 0),
        "right_leg": (14, 0, -4),
        "right_shin": (34, 0, 0),
        "left_arm": (25, 0, 42 + 4 * wave(phase)),
        "left_forearm": (-25, 0, 0),
        "right_arm": (-40, 0, -48 - 4 * wave(phase)),
        "right_forearm": (-35, 0, 0),
        "right_hand": (50, 0, 0),
        "cloth": (52 + 9 * wave(phase, 2), 0, 0),
    }


_WIND_UP: Pose = {
    "chest": (-8, -28, 0),
    "head": (4, 22, 0),
    "right_arm": (-145, 0, -24),
    "right_forearm": (-25, 0, 0),
    "right_hand": (60, 0, 0),
    "left_arm": (-25, 0, 10),
    "left_leg": (-10, 0, 2),
    "right_leg": (8, 0, -2),
}
_STRIKE: Pose = {
    "chest": (16, 26, 0),
    "head": (-10, -22, 0),
    "right_arm": (-72, -6, 0),
    "right_forearm": (12, 0, 0),
    "right_hand": (62, 0, 0),
    "left_arm": (30, 0, 16),
    "left_leg": (-30, 0, 3),
    "left_shin": (28, 0, 0),
    "right_leg": (18, 0, -3),
    "right_shin": (10, 0, 0),
    "cloth": (28, 0, -10),
}
_FOLLOW_THROUGH = added(_STRIKE, {"chest": (3, 8, 0), "right_arm": (22, 12, 0)})
_FLINCH: Pose = {
    "shift": (0, 0, -0.08),
    "hips": (-8, 0, 0),
    "chest": (-16, 8, 0),
    "head": (-16, 0, 8),
    "left_arm": (-35, 0, 30),
    "right_arm": (-28, 0, -34),
    "left_forearm": (-25, 0, 0),
    "right_forearm": (-25, 0, 0),
    "left_leg": (-20, 0, 3),
    "left_shin": (22, 0, 0),
    "right_leg": (6, 0, -3),
    "right_shin": (14, 0, 0),
    "cloth": (30, 0, 0),
}
_SAGGING: Pose = {
    "chest": (18, 0, 4),
    "head": (22, 0, -8),
    "left_arm": (-12, 0, 8),
    "right_arm": (-12, 0, -8),
    "left_leg": (-14, 0, 4),
    "right_leg": (-10, 0, -4),
    "left_shin": (122, 0, 0),
    "right_shin": (118, 0, 0),
    "shift": (0, 0, -0.05),
}
_FALLEN: Pose = {
    "shift": (0, -0.05, 0),
    "hips": (84, 0, 0),
    "head": (0, 88, 0),
    "left_ear": (0, 80, 0),
    "right_ear": (0, -80, 0),
    "left_arm": (-12, 0, 50),
    "right_arm": (-12, 0, -115),
    "left_hand": (0, 90, 0),
    "right_hand": (0, 90, 0),
    "left_leg": (2, 0, 12),
    "right_leg": (2, 0, -8),
    "left_shin": (0, 80, 0),
    "right_shin": (0, -80, 0),
}
_BOUNCE: Pose = {"shift": (0, 0.04, 0), "left_leg": (16, 0, 0), "right_leg": (22, 0, 0), "cloth": (25, 0, 0)}

IDLE = Move("idle", 3.2, _idle)
WALK = Move("walk", 0.7, gait(stride=32, knee=48, elbow=14, lean=4, hop=0.03))
RUN = Move("run", 0.5, gait(stride=50, knee=90, elbow=55, lean=16, hop=0.15))
JUMP = Move("jump", 0.6, _jump, keys=8)
ATTACK = Move("attack", 0.4, keyed({0: {}, 0.25: _WIND_UP, 0.5: _STRIKE, 0.625: _FOLLOW_THROUGH, 1: {}}))
HIT = Move("hit", 0.3, keyed({0: {}, 0.25: _FLINCH, 1: {}}), keys=8)


def die(stance: Pose) -> Move:
    """To the knees and then face down, where the stance is let go so that the limbs lie flat."""
    fallen = added(_FALLEN, scaled(stance, -1))
    poses = {0: {}, 0.15: _FLINCH, 0.45: _SAGGING, 0.75: fallen, 0.85: added(fallen, _BOUNCE), 1: fallen}
    return Move("die", 1, keyed(poses), keys=20)
