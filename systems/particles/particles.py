"""Moves the particles, and retires those whose time is up."""

import math

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.particles.particles import Swarm
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.storage.sampling import Obstacles, sample
from ecsworld.voxel.storage.store import VoxelStore

CHIP_DRAG, PUFF_DRAG, LIQUID_DRAG = 0.6, 3.0, 9.0
"""Per second."""
BOUNCE = 0.3
SETTLING = 2.0
"""A chip that lands slower than this stays down."""
FRICTION = 14.0
STRIDE = 0.9
"""The longest move that cannot pass through a block."""
MOST_STRIDES = 4


class Moving:
    def __init__(self) -> None:
        self._version = -1

    def __call__(self, world: World, dt: float) -> None:
        swarm = world.resource(Swarm)
        if not swarm.count:
            return
        swarm.live["age"] += dt
        if not (alive := swarm.live["age"] < swarm.live["life"]).all():
            swarm.keep(alive)
        if not swarm.count:
            return
        live, store = swarm.live, self._store(world)
        # Packed copies: arithmetic on the records' fields is several times slower.
        position, velocity = live["position"].copy(), live["velocity"].copy()
        drag = np.where(live["wet"], LIQUID_DRAG, np.where(live["soft"], PUFF_DRAG, CHIP_DRAG))
        strides = min(math.floor(np.abs(velocity).max() * dt / STRIDE) + 1, MOST_STRIDES)
        step = dt / strides
        for _ in range(strides):
            velocity[:, 1] -= live["gravity"] * step
            velocity *= np.exp(-drag * step)[:, None]
            if store is None:
                position += velocity * step
            else:
                position, live["wet"] = _slide(store, self._obstacles, position, velocity, step)
        live["turn"] += np.minimum(np.linalg.norm(velocity, axis=1), 4.0) * dt
        live["position"], live["velocity"] = position, velocity

    def _store(self, world: World) -> VoxelStore | None:
        store, ids = world.try_resource(VoxelStore), world.try_resource(BlockIds)
        if ids is not None and ids.version != self._version:
            self._version, self._obstacles = ids.version, Obstacles(ids.states)
        return store


def _slide(store: VoxelStore, obstacles: Obstacles, start: Array, velocity: Array, dt: float) -> tuple[Array, Array]:
    """Where each ends up, and whether that is in a liquid. What hits something has its velocity changed."""
    end = start + velocity * dt
    blocks = sample(store.loaded, end, AIR, AIR)
    hit = np.flatnonzero(obstacles.hold(blocks, end))
    if len(hit):
        # The start, then the move along each axis alone.
        axes = np.eye(4, 3, -1, bool)[:, None]
        tries = np.where(axes, end[hit], start[hit]).reshape(-1, 3)
        held = obstacles.hold(sample(store.loaded, tries, AIR, AIR), tries).reshape(4, -1)
        # One that starts inside a block is let out. One that meets only a corner stops on every axis.
        stopped = ((held[1:] | ~held[1:].any(axis=0)) & ~held[0]).T
        moving = velocity[hit]
        moving = np.where(stopped, moving * -BOUNCE * (np.abs(moving) > SETTLING), moving)
        moving[stopped[:, 1], ::2] *= math.exp(-FRICTION * dt)
        end[hit], velocity[hit] = np.where(stopped, start[hit], end[hit]), moving
    return end, obstacles.liquid[blocks]
