"""A sheep with a skin, and the clips Idle, Walk, Graze and Run."""

import math
from collections.abc import Callable

from art import palette

from demo.glb import Model, Track
from demo.mesh import Mesh, turn
from demo.surfaces import IRON, LINEN, PAINT, PINK, RED, WOOL, YELLOW

FLEECE = WOOL.dyed(palette.PLASTER[5])
SKIN = PAINT.dyed(palette.IRON[0]).dimmed(0.55)
BODY = (0, 0.72, 0)
KEYS = 24


def sheep() -> Model:
    model, mesh = Model("sheep"), Mesh()
    root = model.node("root")
    body = mesh.joint = model.node("body", BODY, root)
    # Three crossed boxes round off the corners.
    mesh.block(FLEECE, (0, 0.48, 0), (0.86, 0.5, 1.0))
    mesh.block(FLEECE, (0, 0.38, 0), (0.68, 0.72, 0.94))
    mesh.block(FLEECE, (0, 0.46, 0), (0.64, 0.54, 1.22))
    for x, y, z in ((0.2, 1.0, 0.2), (-0.16, 0.98, -0.24), (0.33, 0.62, -0.2), (-0.33, 0.66, 0.18)):
        mesh.block(FLEECE, (x, y, z), (0.3, 0.17, 0.34))
    tail = mesh.joint = model.node("tail", (0, 0.9, -0.6), body)
    mesh.block(FLEECE, (0, 0.66, -0.67), (0.18, 0.26, 0.16))
    legs = []
    for name, x, z in (("front left", 1, 1), ("front right", -1, 1), ("hind right", -1, -1), ("hind left", 1, -1)):
        mesh.joint = model.node(f"{name} leg", (x * 0.22, 0.5, z * 0.33), root)
        legs.append(mesh.joint)
        mesh.block(FLEECE, (x * 0.22, 0.28, z * 0.33), (0.22, 0.26, 0.22))
        mesh.block(SKIN, (x * 0.22, 0.07, z * 0.33), (0.14, 0.22, 0.14))
        mesh.block(IRON, (x * 0.22, 0, z * 0.33), (0.15, 0.07, 0.16))
    neck = mesh.joint = model.node("neck", (0, 0.68, 0.42), body)
    mesh.block(FLEECE, (0, 0.68, 0.58), (0.42, 0.38, 0.3))
    mesh.block(RED, (0, 0.65, 0.62), (0.46, 0.44, 0.08))
    mesh.block(YELLOW, (0, 0.56, 0.67), (0.1, 0.11, 0.1))
    head = mesh.joint = model.node("head", (0, 0.98, 0.7), neck)
    _head(mesh)
    ears = []
    for name, side in (("left ear", 1), ("right ear", -1)):
        mesh.joint = model.node(name, (side * 0.18, 1.1, 0.78), head)
        ears.append(mesh.joint)
        with mesh.at(side * 0.18, 1.1, 0.78, roll=-side * 20):
            mesh.box(SKIN, (0, side * 0.22), (-0.06, 0.05), (-0.03, 0.03))
    model.skin(mesh)

    wag = _swing(tail, roll=lambda t: 18 * _wave(t, 2))
    flap = [_swing(ear, roll=lambda t: 12 * _wave(t, 2)) for ear in ears]
    model.clip("Idle", 4, [_swing(head, yaw=lambda t: 24 * _wave(t)), _bob(body, 0.008), wag, *flap])
    # Diagonal legs move together.
    strides = [_swing(leg, pitch=_stride(i % 2 / 2)) for i, leg in enumerate(legs)]
    model.clip(
        "Walk", 0.8, [*strides, _swing(neck, pitch=lambda t: 4 + 4 * _wave(t, 2)), _bob(body, 0.018), wag, *flap]
    )
    nibble = _swing(head, pitch=lambda t: -14 + 7 * _wave(t, 4), yaw=lambda t: 10 * _wave(t))
    model.clip("Graze", 2.4, [_swing(body, pitch=lambda t: 9), _swing(neck, pitch=lambda t: 68), nibble, wag])
    # The front legs reach as the hind ones push.
    bounds = [_swing(leg, pitch=_stride(lag, 44)) for leg, lag in zip(legs, (0.54, 0.46, -0.04, 0.04), strict=True)]
    leap: Track = root, "translation", [(0, 0.14 * max(_wave(key / KEYS), 0), 0) for key in range(KEYS + 1)]
    rock = _swing(body, pitch=lambda t: -7 * _wave(t + 0.25))
    model.clip("Run", 0.45, [*bounds, leap, rock, _swing(neck, pitch=lambda t: 10), wag, *flap])
    return model


def _head(mesh: Mesh) -> None:
    mesh.block(SKIN, (0, 0.84, 0.84), (0.36, 0.34, 0.32))
    mesh.block(SKIN, (0, 0.82, 1.02), (0.26, 0.18, 0.14))
    mesh.block(PINK, (0, 0.94, 1.08), (0.1, 0.05, 0.04))
    mesh.block(FLEECE, (0, 1.15, 0.81), (0.42, 0.15, 0.36))
    for side in (-1, 1):
        mesh.block(LINEN, (side * 0.125, 1.03, 0.97), (0.12, 0.08, 0.08))
        mesh.block(IRON.dimmed(0.3), (side * 0.095, 1.035, 0.99), (0.055, 0.07, 0.05))


def _wave(phase: float, cycles: int = 1) -> float:
    return math.sin(phase * cycles * math.tau)


def _stride(lag: float, degrees: float = 26) -> Callable[[float], float]:
    return lambda phase: degrees * _wave(phase + lag)


def _swing(joint: int, **angles: Callable[[float], float]) -> Track:
    """Each angle is a function of the phase, which goes from 0 to 1."""
    turns = [turn(**{axis: angle(key / KEYS) for axis, angle in angles.items()}) for key in range(KEYS + 1)]
    return joint, "rotation", [(each.x, each.y, each.z, each.w) for each in turns]


def _bob(body: int, reach: float) -> Track:
    return body, "translation", [(0, BODY[1] + reach * _wave(key / KEYS, 2), 0) for key in range(KEYS + 1)]
