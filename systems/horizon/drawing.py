"""Culls and draws the far land: first into a picture of its own, which is later blended under the near world."""

import math

import numpy as np

from ecsworld.blocks.chunk_map import ChunkMap, sight_distance
from ecsworld.components.horizon import TileLand
from ecsworld.components.render import ChunkMeshes, ChunkVisibility, GpuMesh
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.horizon.drawn_chunks import DrawnChunks
from ecsworld.horizon.horizon_pass import HorizonPass
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.horizon.tables import TileTables
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.maths import Vec3
from ecsworld.render.chunks.see_through import sees_through_blocks
from ecsworld.render.frame import FOG_START, FrameUniforms
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT, SkyPass
from ecsworld.voxel.horizon.culling import list_tiles
from ecsworld.voxel.horizon.tile import CELLS, TOP_LEVEL, TileKey
from ecsworld.voxel.layout import CAVE_LIGHT, HEIGHT
from ecsworld.voxel.storage.store import VoxelStore


def horizon_queue(world: World, dt: float) -> None:
    horizon, drawn = world.resource(HorizonView), world.resource(DrawnChunks)
    if not horizon.shown and drawn.unsure is None:
        return
    queue, view, area = world.resource(HorizonQueue), world.resource(View), world.resource(ChunkMap).area
    queue.visible, queue.missing = False, None
    if not horizon.shown:
        drawn.unsure = None
        return
    _track_chunks(world, drawn)
    if world.resource(FrameUniforms)["liquid"][3] or sees_through_blocks(world, view.eye):
        return
    reach = sight_distance(world.resource(Settings).radius)
    # Further out, the far land shows through the fading chunks in any case.
    is_loading = drawn.has_gap(area, view, reach * FOG_START)
    if is_loading and _is_underground(world, horizon, view.eye):
        return
    eye, arrays = np.array(view.eye), world.resource(TileTables).arrays
    queue.visible, queue.inner = True, 0.0 if is_loading else reach * FOG_START
    queue.progress = horizon.progress
    list_tiles(arrays, eye, view.planes, queue.inner, float(horizon.distance), queue.far)
    if is_loading:
        queue.missing, queue.missing_from = drawn.missing(area), (area.x - area.radius - 1, area.z - area.radius - 1)
        list_tiles(arrays, eye, view.planes, 0.0, float(reach), queue.stand_ins)


def horizon_render(world: World, dt: float) -> None:
    if _is_visible(world):
        world.resource(HorizonPass).draw_far(world.resource(HorizonQueue), world.resource(HorizonView).distance)


def draw_far_depth(world: World) -> None:
    if _is_visible(world):
        world.resource(HorizonPass).draw_depth(world.resource(HorizonQueue))


def draw_stand_ins(world: World) -> None:
    if _is_visible(world):
        world.resource(HorizonPass).draw_stand_ins(world.resource(HorizonQueue), world.resource(View).eye)


def draw_backdrop(world: World) -> None:
    if _is_visible(world):
        world.resource(HorizonPass).draw_under()
        if world.resource(HorizonQueue).crosses_clouds and world.resource(View).eye.y <= CLOUD_HEIGHT:
            world.resource(SkyPass).draw_clouds("atop")


def draw_over_clouds(world: World) -> None:
    if _is_visible(world):
        world.resource(HorizonPass).draw_over_clouds(world.resource(HorizonQueue))


def chunk_meshes_changed(world: World, entity: Entity, chunk: ChunkVisibility) -> None:
    if (unsure := world.resource(DrawnChunks).unsure) is not None:
        unsure[entity] = chunk.x, chunk.z


def _is_visible(world: World) -> bool:
    return bool(world.resource(HorizonView).shown) and world.resource(HorizonQueue).visible


def _track_chunks(world: World, drawn: DrawnChunks) -> None:
    """A chunk counts as drawn from when all its first meshes are uploaded."""
    if drawn.unsure is None:
        drawn.clear()
        drawn.unsure = {entity: (chunk.x, chunk.z) for entity, (chunk,) in world.query(ChunkVisibility)}
    for entity, key in list(drawn.unsure.items()):
        is_meshed = world.alive(entity) and world.try_get(entity, ChunkVisibility) is not None
        if not is_meshed and drawn.has(key, entity):
            drawn.discard(key)
        elif is_meshed and not drawn.has(key, entity):
            meshes = world.get(entity, ChunkMeshes).entities.values()
            if any(world.alive(mesh) and world.try_get(mesh, GpuMesh) is None for mesh in meshes):
                continue
            drawn.add(key, entity)
        del drawn.unsure[entity]


def _is_underground(world: World, horizon: HorizonView, eye: Vec3) -> bool:
    """Or under water. Until its chunks are there, nothing else would hide the far land from such an eye."""
    x, y, z = map(math.floor, eye)
    light = world.resource(VoxelStore).light.get((x >> 4, z >> 4))
    if light is not None and 0 <= y < HEIGHT and light.at(x, y, z) >> 4 > 2 * CAVE_LIGHT:
        return False  # It is in daylight, though a coarse tile may pass over it.
    for level in range(TOP_LEVEL + 1):
        key = TileKey(level, (x >> level) // CELLS, (z >> level) // CELLS)
        entity = world.resource(Tiles).entities.get(key) if key in horizon.shown else None
        if entity is not None and (land := world.try_get(entity, TileLand)) is not None:
            return bool(eye.y < land.heights[(z >> level) % CELLS + 1, (x >> level) % CELLS + 1])
    return False
