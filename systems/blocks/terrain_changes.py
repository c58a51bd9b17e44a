"""Generates the loaded chunks again when a plugin that shapes the land comes, goes or is reloaded."""

import math
from dataclasses import replace

from ecsworld.blocks.chunk_map import ChunkMap, to_rows
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.blocks.terrain_in_use import TerrainInUse
from ecsworld.blocks.terrains import Terrains
from ecsworld.components import Body, Player, Transform
from ecsworld.components.props import Fitting, Resting
from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.storage.store import VoxelStore


def terrain_changes(world: World, _: object) -> None:
    in_use = world.resource(TerrainInUse)
    source = in_use.recipe.source
    recipe = world.resource(Terrains).recipe(source.name, source.version)
    if recipe is None:
        if not in_use.missing:
            in_use.missing = True
            world.resource(Faults).pin(
                TerrainInUse,
                f"No more land can be made until the plugin {source.plugin!r} supplies version {source.version}"
                f" of the terrain {source.name!r} again.",
            )
    elif recipe != in_use.recipe:
        in_use.recipe, in_use.missing = recipe, False
        world.resource(Faults).clear(TerrainInUse)
        store, chunks = world.resource(VoxelStore), world.resource(ChunkMap)
        store.set_terrain(recipe.make(in_use.seed, world.resource(BlockIds)))
        for job in chunks.generating.values():
            job.cancel()
        chunks.generating.clear()
        # The old land stays on screen until the new takes its place, nearest first.
        chunks.waiting = to_rows(chunks.stored)
        _ground_props(world)
        _unbury_players(world, store)


def _ground_props(world: World) -> None:
    for entity, (fitting, transform) in world.query(Fitting, Transform):
        resting = world.try_get(entity, Resting)
        # A prop that has been moved since it was stood there is left where it is.
        unmoved = resting is not None and (resting.x, resting.z) == (transform.position.x, transform.position.z)
        if fitting.grounded and (unmoved or fitting.levels_ground):
            world.add(entity, replace(fitting))


def _unbury_players(world: World, store: VoxelStore) -> None:
    for _, (player, body, transform) in world.query(Player, Body, Transform):
        x, _, z = map(math.floor, transform.position)
        store.regenerate([((x >> 4) + dx, (z >> 4) + dz) for dx, dz in NEIGHBOURS])
        if not (player.flying and player.noclip):
            transform.position = world.resource(Solids).free_place(transform.position, body.width, body.height)
