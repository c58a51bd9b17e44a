"""Works out the frame's view from the camera entity."""

import math

import numpy as np
from pyglm import glm

from ecsworld.components import Camera, Transform
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, planes_of, to_position

_DEFAULT_NEAR = Camera().near
_CORNER_REACH = 1.75
"""How many times as far as its middle a corner of the near plane may be. At 70 degrees and 16:9 it is just under."""


def view(world: World, dt: float) -> None:
    active = [found for _, found in world.query(Camera, Transform) if found[0].active]
    if not active:
        return
    camera, transform = active[-1]
    screen, seen = world.resource(Screen), world.resource(View)
    matrix = transform.world_matrix
    seen.eye = to_position(Vec3(matrix[3]), "The camera's position")
    turn = glm.lookAt(Vec3(), -Vec3(matrix[2]), Vec3(matrix[1]))
    if math.isnan(turn[0][0]):
        # A scale of 0 has flattened its axes, which leaves its own rotation to go by.
        turn = glm.mat4_cast(glm.conjugate(glm.normalize(transform.rotation)))
    seen.forward = -Vec3(glm.row(turn, 2))
    # There is no far plane: fog ends the world, and a camera high above it still sees the ground.
    seen.half_height = math.tan(math.radians(camera.field_of_view) / 2)
    seen.near, seen.cuts_away = camera.near, camera.near > _DEFAULT_NEAR
    if not seen.cuts_away:
        # The corners of a wide view would reach through a wall beside the eye. Other views keep their depth precision.
        corner = math.hypot(1, seen.half_height, seen.half_height * screen.width / screen.height)
        seen.near *= min(_CORNER_REACH / corner, 1)
    focus = 1 / seen.half_height
    projection = glm.dmat4(
        focus * screen.height / screen.width, 0, 0, 0,
        0, focus, 0, 0,
        0, 0, -1, -1,
        0, 0, -2 * seen.near, 0,
    )  # fmt: skip
    seen.view_projection = glm.dmat4(projection * turn)
    seen.planes = planes_of(np.asarray(seen.view_projection))[:4]
