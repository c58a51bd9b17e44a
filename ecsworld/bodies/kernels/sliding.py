"""The character controller among blocks alone, which moves along one axis at a time."""

from ecsworld.collision.kernels.blocks import NO_HIT, sweep_blocks
from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import routine
from ecsworld.physics.sweep import SKIN
from ecsworld.physics.vectors import Triple, raised


@routine
def slide(space: Space, feet: Triple, motion: Triple, step: float, hold_edge: bool) -> tuple[Triple, float]:
    """Moves along y, then x, then z, each swept in full. Returns how far, and how much more it rose by a step.

    A box that stands on something climbs ledges up to step high. With hold_edge it will not walk off a deeper drop.
    """
    fall = _clip_y(space, feet, motion[1])
    standing = motion[1] < 0 and fall != motion[1]
    feet = raised(feet, fall)
    x, z = _move_flat(space, feet, motion, standing and hold_edge, step)
    stepped = 0.0
    if standing and step > 0 and (x != motion[0] or z != motion[2]):
        rise = _clip_y(space, feet, step)
        high_x, high_z = _move_flat(space, raised(feet, rise), motion, hold_edge, step + rise)
        if high_x * high_x + high_z * high_z > x * x + z * z + SKIN * SKIN:
            x, z = high_x, high_z
            stepped = rise + _clip_y(space, (feet[0] + x, feet[1] + rise, feet[2] + z), -rise)
    return (x, fall, z), stepped


@routine
def _move_flat(space: Space, feet: Triple, motion: Triple, hold_edge: bool, drop: float) -> tuple[float, float]:
    x = _clip(space, feet, (motion[0], 0.0, 0.0), motion[0])
    if hold_edge and _clip_y(space, (feet[0] + x, feet[1], feet[2]), -drop) == -drop:
        x = 0.0
    z = _clip(space, (feet[0] + x, feet[1], feet[2]), (0.0, 0.0, motion[2]), motion[2])
    if hold_edge and _clip_y(space, (feet[0] + x, feet[1], feet[2] + z), -drop) == -drop:
        z = 0.0
    return x, z


@routine
def _clip_y(space: Space, feet: Triple, distance: float) -> float:
    return _clip(space, feet, (0.0, distance, 0.0), distance)


@routine
def _clip(space: Space, feet: Triple, motion: Triple, distance: float) -> float:
    if distance == 0:
        return 0.0
    fraction, _ = sweep_blocks(space, feet, motion, space.probe.width, space.probe.height)
    return distance if fraction == NO_HIT else distance * fraction
