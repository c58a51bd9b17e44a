"""Moves the particles, and removes those that have expired."""

import math

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.particles.particles import ParticlePool
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.storage.sampling import CollisionBoxes, sample
from ecsworld.voxel.storage.store import VoxelStore

CHIP_DRAG, PUFF_DRAG, LIQUID_DRAG = 0.6, 3.0, 9.0
"""Per second."""
BOUNCE = 0.3
MIN_BOUNCE_SPEED = 2.0
"""A chip that lands slower than this does not bounce."""
FRICTION = 14.0
MAX_STEP = 0.9
"""The longest move that cannot pass through a block."""
MAX_SUBSTEPS = 4


class MoveParticles:
    def __init__(self) -> None:
        self._version = -1

    def __call__(self, world: World, dt: float) -> None:
        pool = world.resource(ParticlePool)
        if not pool.count:
            return
        pool.live["age"] += dt
        if not (alive := pool.live["age"] < pool.live["life"]).all():
            pool.keep(alive)
        if not pool.count:
            return
        live, store = pool.live, world.try_resource(VoxelStore)
        if store is not None and (ids := world.resource(BlockIds)).version != self._version:
            self._version, self._obstacles = ids.version, CollisionBoxes(ids.states)
        # Packed copies: arithmetic on the records' fields is several times slower.
        position, velocity = live["position"].copy(), live["velocity"].copy()
        drag = np.where(live["wet"], LIQUID_DRAG, np.where(live["soft"], PUFF_DRAG, CHIP_DRAG))
        substeps = min(math.floor(np.abs(velocity).max() * dt / MAX_STEP) + 1, MAX_SUBSTEPS)
        step = dt / substeps
        for _ in range(substeps):
            velocity[:, 1] -= live["gravity"] * step
            velocity *= np.exp(-drag * step)[:, None]
            if store is None:
                position += velocity * step
            else:
                position, live["wet"] = _slide(store, self._obstacles, position, velocity, step)
        live["spin"] += np.minimum(np.linalg.norm(velocity, axis=1), 4.0) * dt
        live["position"], live["velocity"] = position, velocity


def _slide(
    store: VoxelStore, obstacles: CollisionBoxes, start: Array, velocity: Array, dt: float
) -> tuple[Array, Array]:
    """Each one's new position, and whether that is in a liquid. It changes the velocities of those that hit a block."""
    end = start + velocity * dt
    blocks = sample(store.loaded, end, AIR, AIR)
    hit = np.flatnonzero(obstacles.contain(blocks, end))
    if len(hit):
        # The start, then the move along each axis alone.
        axes = np.eye(4, 3, -1, bool)[:, None]
        tries = np.where(axes, end[hit], start[hit]).reshape(-1, 3)
        blocked = obstacles.contain(sample(store.loaded, tries, AIR, AIR), tries).reshape(4, -1)
        # One that starts inside a block is let out. One that meets only a corner stops on every axis.
        stopped = ((blocked[1:] | ~blocked[1:].any(axis=0)) & ~blocked[0]).T
        moving = velocity[hit]
        moving = np.where(stopped, moving * -BOUNCE * (np.abs(moving) > MIN_BOUNCE_SPEED), moving)
        moving[stopped[:, 1], ::2] *= math.exp(-FRICTION * dt)
        end[hit], velocity[hit] = np.where(stopped, start[hit], end[hit]), moving
    return end, obstacles.liquid[blocks]
