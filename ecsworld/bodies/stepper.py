"""Calls the kernel that moves bodies, and gives it whatever it turns out to lack."""

import numpy as np

from ecsworld.bodies.kernels.layout import ASKED, FALLS, STEP, WAITS, Stepping
from ecsworld.bodies.kernels.stepping import step_bodies
from ecsworld.bodies.loading_props import may_be_above_loading_prop
from ecsworld.collision.bodies import Bodies
from ecsworld.collision.kernels.crowd import STATE
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.jit_calls import with_fixed_types
from ecsworld.maths import Array
from ecsworld.props.builder import PropBuilder

_OUTPUTS = "velocity", "on_ground", "against_wall", "in_liquid", "moved", "stepped"
_NOT_CARRIED = np.zeros((0, 3))
_step_bodies = with_fixed_types(step_bodies)


def step(world: World, rows: Array, dt: float) -> None:
    bodies = world.resource(Bodies)
    outputs = [bodies.table.by_name[name] for name in _OUTPUTS]
    for array in outputs:
        array.before_kernel()
    bodies.sound_count, bodies.push_count = _run(world, bodies, rows, dt, _NOT_CARRIED)
    for array in outputs:
        array.after_kernel(rows)


def carry(world: World, rows: Array, motions: Array) -> None:
    """Moves riders with their platforms, as far as nothing else is in the way."""
    bodies = world.resource(Bodies)
    carried = np.empty((bodies.table.end, 3))
    carried[rows] = motions
    bodies.space.update()
    _run(world, bodies, rows, 0.0, carried)


def _run(world: World, bodies: Bodies, rows: Array, dt: float, carried: Array) -> tuple[int, int]:
    """Returns how many sounds and pushes the kernel listed."""
    space, row_of, builder = bodies.space, bodies.transforms.row_of, world.resource(PropBuilder)
    position, step = bodies.transforms.by_name["position"], np.zeros(1, STEP)[0]
    position.before_kernel()
    cameras = [row_of[camera] for camera in world.resource(Store).holders.get(FollowsPlayer, ()) if camera in row_of]
    arrays = Stepping(
        bodies.crowd(), bodies.columns(), position.values, position.changed, bodies.waits, np.array(cameras, np.int64),
        bool(builder.changed or builder.waiting), step, np.empty(1, STATE), bodies.sounds, bodies.push_list,
    )  # fmt: skip
    left = rows.astype(np.int64)
    while count := _step_bodies(arrays, space.arrays(), left, float(dt), carried, left):
        left = left[:count]
        space.fill_misses()
        if len(asking := left[bodies.waits[left] == ASKED]):
            waits = may_be_above_loading_prop(world, bodies.table.entities[asking], bodies.feet[asking])
            bodies.waits[asking] = np.where(waits, WAITS, FALLS)
    position.after_kernel(bodies.transform_rows[rows])
    return int(step["sounds"]), int(step["pushes"])
