"""Times each body's footsteps, landings and splashes."""

from ecsworld.bodies.kernels.layout import FOOTFALL, SPLASH, Stepping
from ecsworld.jit import routine
from ecsworld.physics.vectors import flat_length, read

STEP_LENGTH = 1.0
"""As a multiple of its height."""
SWIM_STROKE_LENGTH = 2.6
HARD_LANDING = 6.5
"""Blocks a second, downwards."""


@routine
def note_footsteps(bodies: Stepping, row: int, in_liquid: bool) -> None:
    """Call it once the step is written, but for in_liquid. A splash's force is the speed of the fall."""
    state, body, kind, force = bodies.draft[0], bodies.body, -1, 0.0
    if in_liquid and not body.in_liquid[row]:
        kind, force = SPLASH, state.fall
    elif body.on_ground[row] and state.fall > HARD_LANDING and not in_liquid:
        kind, force = FOOTFALL, min(state.fall / HARD_LANDING, 2.0)
    elif body.on_ground[row] or in_liquid:
        state.travelled += flat_length(read(body.moved, row))
        if state.travelled > (SWIM_STROKE_LENGTH if in_liquid else max(STEP_LENGTH * body.height[row], 0.5)):
            kind, force = FOOTFALL, 0.35 if body.holds_edge[row] else 1.0
    if kind == FOOTFALL:
        state.travelled = 0.0
    if kind >= 0 and state.has_stepped:
        sound = bodies.sounds[bodies.step.sounds]
        sound.body, sound.kind, sound.force = row, kind, force
        bodies.step.sounds += 1
    state.fall, state.has_stepped = -body.velocity[row, 1], True
