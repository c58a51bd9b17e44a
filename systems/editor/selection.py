"""Draws a box around the selected prop, and a marker for each of the scene's entities that have no model."""

import numpy as np

from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.editor.editor import Editor
from ecsworld.editor.markers import MARKER, markers_near
from ecsworld.editor.picking import REACH
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array, affine_matrix
from ecsworld.props import measuring
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets

VERTICES = 12 * 6
SELECTED, DRAGGED, MARKED = (1.0, 0.62, 0.1), (0.15, 0.8, 1.0), (0.9, 0.15, 0.9)
"""Linear light."""
HIDDEN_OPACITY = 0.3


def selection(world: World, dt: float) -> None:
    editor = world.resource(Editor)
    if not editor.active or not world.resource(Hud).visible:
        return
    shown, color = editor.shown, DRAGGED if editor.drag else SELECTED
    for entity, origin in zip(*markers_near(world, world.resource(View).eye, REACH), strict=True):
        if entity != shown:
            _draw_box(world, MARKER, affine_matrix(np.identity(3), origin), MARKED)
    if shown is None or (spec := editor.spec) is None:
        return
    if (prepared := measuring.model_of(world, shown)) is not None:
        _draw_box(world, prepared.bounds, measuring.world_matrix(world, shown), color)
    if prepared is None or spec.scatter:
        # A scatter's marker is at its middle.
        at = editor.selected if prepared else shown
        _draw_box(world, MARKER, affine_matrix(np.identity(3), measuring.world_matrix(world, at)[:3, 3]), color)


def _draw_box(world: World, bounds: Array, matrix: Array, color: tuple[float, float, float]) -> None:
    box = matrix @ affine_matrix(np.diag(bounds[1] - bounds[0]), bounds[0])
    box[:3, 3] -= np.array(world.resource(View).eye)
    targets, program = world.resource(Targets), world.resource(Programs).use("selection")
    targets.scene.bind()
    program.set_matrix("box", box)
    for opacity in (HIDDEN_OPACITY, 1.0):
        set_state(depth="test" if opacity == 1 else "off", blend="over")
        program.set("tint", *np.multiply(color, opacity), opacity)
        targets.draw_generated(VERTICES)
