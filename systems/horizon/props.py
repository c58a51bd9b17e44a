"""Lists the large props that are drawn with the far land."""

import numpy as np

from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.horizon.far_props import FarProps
from ecsworld.horizon.large_props import LargeProps
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.horizon.view import HorizonView
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.frame import FrameUniforms
from ecsworld.render.graphics import Graphics
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT
from ecsworld.voxel.horizon.far_props import list_far_props

MIN_PIXELS = 3.0
"""A prop is gone when its longest side is this short."""
BUDGETS = {"low": 0.25, "medium": 0.5, "high": 1.0}
"""Shares of the triangles and primitives that LargeProps allows."""


def horizon_props(world: World, dt: float) -> None:
    horizon = world.resource(HorizonView)
    if not horizon.shown:
        return
    queue = world.resource(HorizonQueue)
    queue.props, queue.crosses_clouds = None, False
    if not (queue.visible and len(world.resource(PrimitiveTable))):
        return
    large, view, frame = world.resource(LargeProps), world.resource(View), world.resource(FrameUniforms)
    eye, ranges = np.array(view.eye), (frame["fog"].item(0), float(max(horizon.distance, 1)))
    smallest = MIN_PIXELS * 2 * view.half_height / frame["screen"].item(1)
    large.update(eye, ranges, smallest, BUDGETS[world.resource(Graphics).level.name], dt)
    if not len(large.rows):
        return
    listed = np.empty(len(large.rows), np.int32)
    count, top = list_far_props(large.arrays, large.rows, eye, view.planes, *ranges, large.least, listed)
    queue.crosses_clouds = top > CLOUD_HEIGHT and frame["clouds"].item(3) > 0
    if count:
        queue.props = world.resource(FarProps)
        queue.props.arrange(listed[:count], eye, queue.crosses_clouds, at_once=not dt)
