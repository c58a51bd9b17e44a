"""Emits an event for the footsteps, landings and splashes nearest to the view. Sounds and particles handle them."""

import math
from itertools import product

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.bodies.events import Footfall, Splash
from ecsworld.bodies.kernels.layout import SPLASH
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.solidity import is_tall
from ecsworld.voxel.storage.store import VoxelStore

FULL_SPLASH = 18.0
"""Blocks a second, downwards."""
PERSON_HEIGHT = 1.8
FOOTSTEP_RANGE = 20.0
"""Blocks. Further steps are not heard, so that a herd does not use up the mixer's voices."""
MAX_EVENTS = 3
"""In one step. A crowd would use up the mixer's voices."""


def footfalls(world: World, dt: float) -> None:
    bodies = world.resource(Bodies)
    if not bodies.sound_count:
        return
    sounds, bodies.sound_count = bodies.sounds[: bodies.sound_count], 0
    sounds, eye = sounds[~bodies.is_item.take(sounds["body"])], world.resource(View).eye
    if len(sounds) > MAX_EVENTS:
        distances = np.abs(bodies.feet[sounds["body"]] - tuple(eye)).max(axis=1)
        sounds = sounds[np.argsort(distances, kind="stable")[:MAX_EVENTS]]
    for row, kind, force in sounds.tolist():
        feet = Vec3(*bodies.feet[row].tolist())
        is_noticed = kind == SPLASH or max(map(abs, feet - eye)) < FOOTSTEP_RANGE
        if is_noticed and (body := world.try_get(bodies.entity(row), Body)) is not None:
            (_splash if kind == SPLASH else _step)(world, feet, body, force)


def _step(world: World, feet: Vec3, body: Body, force: float) -> None:
    solids = world.try_resource(Solids)
    liquid = None if solids is None else solids.liquid_at(feet.x, feet.y + 0.05, feet.z)
    ground = liquid or _ground(world, feet, body.width / 2)
    world.emit(Footfall(feet, ground, force * min(body.height / PERSON_HEIGHT, 1.5) ** 2))


def _ground(world: World, feet: Vec3, reach: float) -> BlockState | None:
    """The block under its middle, or at a ledge, under a corner."""
    if (store := world.try_resource(VoxelStore)) is None:
        return None
    states = world.resource(BlockIds).states
    for dx, dz in ((0.0, 0.0), *product((-reach, reach), repeat=2)):
        x, y, z = math.floor(feet.x + dx), math.floor(feet.y - 0.03), math.floor(feet.z + dz)
        if (block := store.loaded_block(x, y, z)) and states[block].collision:
            return states[block]
        if (block := store.loaded_block(x, y - 1, z)) and is_tall(states[block]):
            return states[block]
    return None


def _splash(world: World, feet: Vec3, body: Body, fall: float) -> None:
    if (solids := world.try_resource(Solids)) is None:
        return
    for y in (feet.y + body.height * 0.4, feet.y):
        if (liquid := solids.liquid_at(feet.x, y, feet.z)) is not None:
            top = solids.liquid_top(feet.x, y, feet.z)
            # Bobbing at the surface makes none, nor does being put down deep in it.
            if (fall > 3.0 or body.on_ground or abs(fall) < 0.5) and top < feet.y + body.height + 1:
                world.emit(Splash(Vec3(feet.x, top, feet.z), liquid, min(max(fall / FULL_SPLASH, 0.1), 1.0)))
            return
