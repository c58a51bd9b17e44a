"""Keeps an entity for each wanted tile, and has those built that are new or out of date."""

from functools import partial
from time import perf_counter

from ecsworld.compiling import COMPILING
from ecsworld.components.blocks import InViewRange
from ecsworld.components.horizon import GpuTile, HorizonTile, TileJob, TileLand, TileMeshData
from ecsworld.components.render import ChunkVisibility
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.core.workers import IN_FLIGHT, MESH, TERRAIN, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.horizon.block_colors import BlockColors
from ecsworld.horizon.patches import Patch, TilePatches
from ecsworld.horizon.tables import TileTables
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.maths import Array
from ecsworld.voxel.horizon.builder import build_tile
from ecsworld.voxel.horizon.colors import FarColors
from ecsworld.voxel.horizon.samplers import TileSampler
from ecsworld.voxel.horizon.tile import TileKey, TileMesh, TileSurface

REBUILD_SECONDS = 0.6
"""Edits are collected for this long, since each has a tile of every level built again."""
BESIDE_CHUNKS = 3
"""Jobs that queue among the chunks', so that neither starves while the camera flies."""
MANY_TILES = 32
"""With more waiting, the workers take every core."""
SCRIPT_SHARES = 2
"""Of the usual budget, for a surface in Python."""


def tile_building(world: World, dt: float) -> None:
    tiles, pending = world.resource(Tiles), world.resource(PendingWork)
    if not tiles.is_used:
        return
    if tiles.wants_changed:
        _follow_wants(world, tiles)
    in_flight, sampler = _collect_jobs(world), tiles.sampler
    if sampler is None or not tiles.entities:
        pending["horizon"] = 0
        return
    if "horizon" not in COMPILING:
        _queue_stale(world, tiles)
        in_flight = _submit_jobs(world, tiles, sampler, in_flight, dt)
    pending["horizon"] = len(tiles.queue) + len(tiles.stale) + in_flight


def tile_upload(world: World, dt: float) -> None:
    left = len(waiting := world.query(TileMeshData, HorizonTile))
    if waiting:
        workers, tables = world.resource(Workers), world.resource(TileTables)
        deadline = workers.deadline(dt, workers.pace)
        for entity, (data, tile) in waiting:
            world.remove(entity, GpuTile)
            if (slot := tables.add(TileKey(tile.level, tile.x, tile.z), data.mesh)) is None:
                break
            world.remove(entity, TileMeshData)
            world.add(entity, GpuTile(slot))
            world.resource(Tiles).version += 1
            left -= 1
            if perf_counter() > deadline:
                break
    world.resource(PendingWork)["horizon_upload"] = left


def tile_removed(world: World, entity: Entity, tile: HorizonTile) -> None:
    tiles, key = world.resource(Tiles), TileKey(tile.level, tile.x, tile.z)
    if tiles.entities.get(key) == entity:
        del tiles.entities[key]
        tiles.wants_changed = True
        tiles.version += 1
        world.despawn(entity)  # If a plugin took only this component, the rest would hold a slot for ever.


def tile_job_removed(world: World, entity: Entity, job: TileJob) -> None:
    job.result.cancel()


def gpu_tile_removed(world: World, entity: Entity, tile: GpuTile) -> None:
    world.resource(TileTables).remove(tile.slot)


def despawn_tiles(world: World) -> None:
    world.despawn_many([entity for entity, _ in world.query(HorizonTile)])


def _follow_wants(world: World, tiles: Tiles) -> None:
    wanted = {key: None for keys in reversed(tiles.wanted.values()) for key in keys}
    for key in tiles.entities.keys() - wanted.keys() - tiles.kept:
        world.despawn(tiles.entities[key])
    waiting = set(tiles.queue)
    for key in [key for key in wanted if key not in tiles.entities]:
        entity = world.spawn(HorizonTile(*key))
        if world.alive(entity):  # A plugin's hook may have despawned it.
            tiles.entities[key] = entity
            waiting.add(key)
    # One that is only kept stays in the queue, or it would be out of date if it were wanted again.
    order = [*sorted(tiles.kept - wanted.keys()), *reversed(wanted)]
    tiles.queue = sorted((key for key in order if key in waiting), key=tiles.urgent.__contains__)
    tiles.wants_changed = False


def _queue_stale(world: World, tiles: Tiles) -> None:
    patches, colors = world.resource(TilePatches), world.resource(BlockColors)
    colors.current()  # Brings its version up to date.
    if colors.version != tiles.colors_version:
        tiles.colors_version = colors.version
        tiles.stale.update(tiles.entities)
    if patches.changed:
        tiles.stale |= patches.changed & tiles.entities.keys()
        patches.changed.clear()
    if tiles.stale and (world.resource(Time).lockstep or perf_counter() > tiles.next_rebuild):
        tiles.next_rebuild = perf_counter() + REBUILD_SECONDS
        # What is on screen goes first.
        shown, stale = world.resource(HorizonView).shown.keys(), tiles.stale.difference(tiles.queue)
        tiles.queue = sorted(stale - shown) + tiles.queue + sorted(stale & shown, reverse=True)
        tiles.stale.clear()


def _collect_jobs(world: World) -> int:
    """Returns how many are left."""
    left, workers = len(jobs := world.query(TileJob)), world.resource(Workers)
    for entity, (job,) in jobs:
        if workers.is_done(job.result) and world.remove(entity, TileJob) is not None:
            surface, heights, mesh = job.result.result()
            world.add(entity, TileLand(surface, heights), TileMeshData(mesh))
            left -= 1
    return left


def _submit_jobs(world: World, tiles: Tiles, sampler: TileSampler, in_flight: int, dt: float) -> int:
    workers, view, pending = world.resource(Workers), world.resource(HorizonView), world.resource(PendingWork)
    view.near_loaded = view.near_loaded or _is_near_land_meshed(world)
    if not view.near_loaded:
        return in_flight
    chunks_wait = bool(pending.get("terrain") or pending.get("meshing"))
    if len(tiles.queue) + in_flight > MANY_TILES:
        workers.use_every_core()
    deadline, busy = workers.deadline(dt, SCRIPT_SHARES), []
    while tiles.queue and in_flight < IN_FLIGHT:
        key = tiles.queue[-1]
        priority = MESH if key in tiles.urgent else TERRAIN
        if priority == TERRAIN and chunks_wait and in_flight >= BESIDE_CHUNKS:
            break
        if (entity := tiles.entities.get(tiles.queue.pop())) is None:
            continue
        if world.try_get(entity, TileJob) is not None:
            busy.append(key)  # A tile has one job at a time, so results cannot arrive out of order.
            continue
        surface = sampler.sample(key) if sampler.main_thread else None
        if sampler.main_thread and surface is None:
            tiles.give_up()
            break
        colors = world.resource(BlockColors).current()  # After a surface, which may name a new colour block.
        job = partial(_build, key, surface or sampler, world.resource(TilePatches).patch_for(key), colors)
        world.add(entity, TileJob(workers.submit(priority, job)))
        in_flight += 1
        if perf_counter() > deadline:
            break
    tiles.queue += busy
    return in_flight


def _is_near_land_meshed(world: World) -> bool:
    """A game that edits blocks on every frame always has some chunk to mesh again, which must not count."""
    pending = world.resource(PendingWork)
    return not (
        pending.get("terrain") or (pending.get("meshing") and world.query(InViewRange, without=ChunkVisibility))
    )


def _build(
    key: TileKey, source: TileSurface | TileSampler, patch: Patch | None, colors: FarColors
) -> tuple[TileSurface, Array, TileMesh]:
    surface = source if isinstance(source, TileSurface) else source.sample(key)
    assert surface is not None, "only a plugin's surface can fail, and that is sampled on the main thread"
    if patch is not None:
        surface = patch(surface)
    return surface, *build_tile(surface, key.level, colors)
