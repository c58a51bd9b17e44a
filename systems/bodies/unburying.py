"""Moves bodies out of blocks that appear on them. Players have a system of their own."""

import numpy as np

from ecsworld.bodies.unburying import ground_is_ready, unbury_rows
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, Player
from ecsworld.core.ticker import Ticker
from ecsworld.ecs.world import World
from ecsworld.voxel.layout import HEIGHT, SIZE
from ecsworld.voxel.storage.store import VoxelStore


def unbury_bodies(world: World, dt: float) -> None:
    store = world.try_resource(VoxelStore)
    if store is None or not store.changed or not ground_is_ready(world):
        return
    bodies = world.resource(Bodies)
    if world.resource(Ticker).waiting or not world.query(Body, without=Player):
        return
    bodies.update()
    corners = [(x * SIZE, z * SIZE) for (x, z), faces_changed in store.changed.items() if faces_changed]
    if corners:
        rows = np.unique(np.concatenate([bodies.within((x, 0, z, x + SIZE, HEIGHT, z + SIZE)) for x, z in corners]))
        unbury_rows(world, rows[~(bodies.table.by_name["floats"].values[rows] | bodies.states["is_player"][rows])])
