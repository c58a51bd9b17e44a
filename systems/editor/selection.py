"""Draws a box around the selected prop."""

import numpy as np

from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.editor.editor import Editor
from ecsworld.gpu.state import set_state
from ecsworld.props import measuring
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets

VERTICES = 12 * 6
SELECTED, DRAGGED = (1.0, 0.62, 0.1), (0.15, 0.8, 1.0)
"""Linear light."""
HIDDEN_OPACITY = 0.3


def selection(world: World, dt: float) -> None:
    editor = world.resource(Editor)
    if not editor.active or editor.selected is None or not world.resource(Hud).visible:
        return
    if (prepared := measuring.model_of(world, editor.selected)) is None:
        return
    low, high = prepared.bounds
    box = np.diag([*(high - low), 1.0])
    box[:3, 3] = low
    box = measuring.world_matrix(world, editor.selected) @ box
    box[:3, 3] -= np.array(world.resource(View).eye)
    targets, program = world.resource(Targets), world.resource(Programs).use("selection")
    targets.scene.bind()
    program.set_matrix("box", box)
    for opacity in (HIDDEN_OPACITY, 1.0):
        set_state(depth="test" if opacity == 1 else "off", blend="over")
        program.set("tint", *np.multiply(DRAGGED if editor.drag else SELECTED, opacity), opacity)
        targets.draw_generated(VERTICES)
