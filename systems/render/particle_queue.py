"""Lights the particles and queues them for drawing: the chips unsorted, and the puffs from far to near."""

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import Voxels
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.particles.particles import UNLIT, ParticlePool
from ecsworld.render.particles.particle_pass import NO_FACE, ParticleQueue, instances
from ecsworld.voxel.layout import OPEN_SKY
from ecsworld.voxel.storage.sampling import sample
from ecsworld.voxel.storage.store import VoxelStore


def particle_queue(world: World, dt: float) -> None:
    pool, queue = world.try_resource(ParticlePool), world.resource(ParticleQueue)
    if pool is None or not pool.count:
        queue.chips = queue.puffs = None
        return
    live = pool.live
    offsets = live["position"] - np.array(world.resource(View).eye)
    queue.textured = bool(live["block"].any())
    words = _faces(world.resource(BlockIds), live) if queue.textured else np.full(len(live), NO_FACE)
    rows = instances(live, offsets, _light(world, live), words)
    puffs = np.flatnonzero(live["soft"])
    queue.puffs = rows[puffs[np.argsort(-np.linalg.norm(offsets[puffs], axis=1), kind="stable")]]
    queue.chips = rows[~live["soft"]]


def _light(world: World, live: Array) -> Array:
    """While a chunk is being relit, the particles in it keep the light that they had."""
    store = world.try_resource(VoxelStore)
    if store is None:
        return np.full(len(live), OPEN_SKY)
    found = sample(store.light, live["position"], UNLIT, OPEN_SKY)
    live["light"] = np.where(found == UNLIT, live["light"], found)
    if (unlit := live["light"] == UNLIT).any():
        # These have never been lit. All take the light at one of them, so that at most one chunk is lit here.
        place = live["position"][unlit][-1]
        if store.around((int(place[0] // 16), int(place[2] // 16))) is None:
            live["light"][unlit] = OPEN_SKY
        else:
            sky, flame = world.resource(Voxels).light(place)
            live["light"][unlit] = sky << 4 | flame
    light: Array = live["light"]
    return light


def _faces(ids: BlockIds, live: Array) -> Array:
    """For each, the rectangle and texture of one of its block's faces, as a quad holds them."""
    words, blocks = np.full(len(live), NO_FACE), live["block"].astype(int)
    first, end = ids.table.first_face[blocks], ids.table.first_face[blocks + 1]
    face = first + ((live["seed"] * 7919).astype(int) % np.maximum(end - first, 1))
    words[end > first] = ids.table.face_words[face[end > first], 1]
    return words
