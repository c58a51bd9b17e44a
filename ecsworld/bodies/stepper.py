"""Calls the kernel that moves bodies, and gives it whatever it turns out to lack."""

import numpy as np

from ecsworld.bodies.kernels.layout import ASKED, COUNTS, FALLS, STATE, STEP, WAITS, BodyColumns, Stepping
from ecsworld.bodies.kernels.stepping import step_bodies
from ecsworld.bodies.loading_props import may_be_above_loading_prop
from ecsworld.bodies.table import Bodies
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.props.builder import PropBuilder

_OUTPUTS = "velocity", "on_ground", "against_wall", "in_liquid", "moved", "stepped"
_NOT_CARRIED = np.zeros((0, 3))


class BodyStepper:
    def __init__(self, world: World, bodies: Bodies, builder: PropBuilder, store: Store) -> None:
        self._world, self._bodies, self._builder, self._store = world, bodies, builder, store
        self._counts = np.zeros(1, COUNTS)[0]
        self._working = np.zeros(1, STEP)[0], np.zeros(1, STATE), self._counts

    def step(self, rows: Array, dt: float) -> None:
        bodies, counts = self._bodies, self._counts
        outputs = [bodies.table.by_name[name] for name in _OUTPUTS]
        for array in outputs:
            array.before_kernel()
        counts["sounds"] = counts["pushes"] = 0
        self._run(rows, dt, _NOT_CARRIED)
        bodies.sound_count, bodies.push_count = counts.item()
        for array in outputs:
            array.after_kernel(rows)

    def carry(self, rows: Array, motions: Array) -> None:
        """Moves riders with their platforms, as far as nothing else is in the way."""
        carried = np.empty((self._bodies.table.end, 3))
        carried[rows] = motions
        self._bodies.space.update()
        self._run(rows, 0.0, carried)

    def _run(self, rows: Array, dt: float, carried: Array) -> None:
        bodies, space, row_of = self._bodies, self._bodies.space, self._bodies.transforms.row_of
        position = bodies.transforms.by_name["position"]
        position.before_kernel()
        cameras = [row_of[camera] for camera in self._store.holders.get(FollowsPlayer, ()) if camera in row_of]
        arrays = Stepping(
            bodies.crowd(), BodyColumns(*[array.values for array in bodies.table.arrays]), position.values,
            position.changed, bodies.waits, np.array(cameras, np.int64),
            bool(self._builder.changed or self._builder.waiting), *self._working, bodies.sounds, bodies.push_list,
        )  # fmt: skip
        left = rows.copy()
        while count := step_bodies(arrays, space.arrays(), left, dt, carried, left):
            left = left[:count]
            space.fill_misses()
            if len(asking := left[bodies.waits[left] == ASKED]):
                waits = may_be_above_loading_prop(self._world, bodies.table.entities[asking], bodies.feet[asking])
                bodies.waits[asking] = np.where(waits, WAITS, FALLS)
        position.after_kernel(bodies.transform_rows[rows])
