"""Clips for a beast on four legs. All play in place. They move its neck, ears and tail too, if it has them."""

from demo.figure import Move, Pose, added
from demo.moves import keyed, wave

LEGS = (("front_left_leg", 1, 1), ("front_right_leg", -1, 1), ("hind_left_leg", 1, -1), ("hind_right_leg", -1, -1))
"""Each with the signs of its x and z."""

_FLICK = keyed({0: {}, 0.625: {}, 0.6875: {"left_ear": (0, 0, 28), "tail": (20, 0, 25)}, 0.75: {}, 1: {}})


def idle(seconds: float = 4) -> Move:
    """It breathes, looks about, and flicks an ear."""
    look = keyed({0: {}, 0.125: _look(1), 0.375: _look(1), 0.5625: _look(-1), 0.8125: _look(-1), 1: {}})

    def pose(phase: float) -> Pose:
        return added(look(phase), _FLICK(phase), {"neck": (2 * wave(phase, 2), 0, 0)})

    return Move("Idle", seconds, pose)


def walk(seconds: float, stride: float, name: str = "Walk", sway: float = 2) -> Move:
    """Diagonal legs move together, by `stride` degrees each way."""

    def pose(phase: float) -> Pose:
        nod = wave(phase, 2)
        return {
            **{leg: (stride * x * z * wave(phase), 0, 0) for leg, x, z in LEGS},
            "body": (0, 0, sway * wave(phase + 0.25)),
            "neck": (5 + 4 * nod, 0, 0),
            "head": (-3 * nod, 0, 0),
            "tail": (0, 0, 14 * wave(phase - 0.15)),
        }

    return Move(name, seconds, pose)


def gallop(seconds: float, stride: float, leap: float, rock: float, name: str = "Run", reach: float = 12) -> Move:
    """The front legs reach as the hind ones push. It leaves the ground by `leap`, and its neck dips by `reach`."""

    def pose(phase: float) -> Pose:
        pitch = -rock * wave(phase + 0.25)
        return {
            **{leg: (-stride * z * wave(phase + 0.04 * x), 0, 0) for leg, x, z in LEGS},
            "shift": (0, leap * max(wave(phase), 0), 0),
            "body": (pitch, 0, 0),
            "neck": (reach - pitch / 2, 0, 0),
            "head": (-reach / 2 - pitch / 2, 0, 0),
            "left_ear": (-25 + 14 * wave(phase - 0.2), 0, 0),
            "right_ear": (-25 + 14 * wave(phase - 0.25), 0, 0),
            "tail": (35 + 18 * wave(phase - 0.2), 0, 0),
        }

    return Move(name, seconds, pose)


def graze(bow: float, neck: float, head: float, splay: float = 0) -> Move:
    """Degrees by which the body, the neck and the head dip, and by which the front legs spread to let them."""

    def pose(phase: float) -> Pose:
        lowered = {
            **{leg: (-bow - splay * (z > 0), 0, x * splay / 3 * (z > 0)) for leg, x, z in LEGS},
            "body": (bow, 0, 0),
            "neck": (neck, 6 * wave(phase), 0),
            "head": (head + 6 * wave(phase, 4), 8 * wave(phase), 0),
            "tail": (0, 0, 16 * wave(phase, 2)),
        }
        return added(lowered, _FLICK(phase))

    return Move("Graze", 2.4, pose)


def _look(side: int) -> Pose:
    return {"neck": (0, 12 * side, 0), "head": (0, 20 * side, 5 * side)}
