"""Works out the frame's view from the camera entity."""

import math

import numpy as np
from pyglm import glm

from ecsworld.components import Camera, Transform
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.hierarchy.cameras import active_camera
from ecsworld.maths import Vec3, frustum_planes, to_position

_DEFAULT_NEAR = Camera().near
_MAX_CORNER_RATIO = 1.75
"""The near plane's corners are at most this many times as far as its middle. 70 degrees at 16:9 is just under."""


def view(world: World, dt: float) -> None:
    if (entity := active_camera(world)) is None:
        return
    camera, transform = world.get(entity, Camera), world.get(entity, Transform)
    screen, result = world.resource(Screen), world.resource(View)
    matrix = transform.world_matrix
    inputs = matrix, camera.field_of_view, camera.near, screen.width, screen.height
    if inputs == result.made_from:
        return
    result.eye = to_position(Vec3(matrix[3]), "The camera's position")
    rotation = glm.lookAt(Vec3(), -Vec3(matrix[2]), Vec3(matrix[1]))
    if collapsed := math.isnan(rotation[0][0]):
        # A scale of 0 has collapsed its axes, so use its local rotation.
        rotation = glm.mat4_cast(glm.conjugate(glm.normalize(transform.rotation)))
    result.forward = -Vec3(glm.row(rotation, 2))
    # There is no far plane: fog ends the world, and a camera high above it still sees the ground.
    result.half_height = math.tan(math.radians(camera.field_of_view) / 2)
    result.near, result.cuts_away = camera.near, camera.near > _DEFAULT_NEAR
    if not result.cuts_away:
        # The corners of a wide view would reach through a wall beside the eye. Other views keep their depth precision.
        corner = math.hypot(1, result.half_height, result.half_height * screen.width / screen.height)
        result.near *= min(_MAX_CORNER_RATIO / corner, 1)
    focal_length = 1 / result.half_height
    projection = glm.dmat4(
        focal_length * screen.height / screen.width, 0, 0, 0,
        0, focal_length, 0, 0,
        0, 0, -1, -1,
        0, 0, -2 * result.near, 0,
    )  # fmt: skip
    result.view_projection = glm.dmat4(projection * rotation)
    result.planes = frustum_planes(np.asarray(result.view_projection))[:4]
    result.made_from = () if collapsed else inputs
