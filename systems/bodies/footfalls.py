"""Emits an event for each Body's footsteps, landings and splashes. Sounds and particles handle them."""

import math
from itertools import product

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.bodies.events import Footfall, Splash
from ecsworld.collision.open_space import solids_of
from ecsworld.components import Body, Transform
from ecsworld.components.bodies import FootstepState
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.storage.store import VoxelStore

STEP_LENGTH = 1.0
"""As a multiple of its height."""
SWIM_STROKE_LENGTH = 2.6
HARD_LANDING = 6.5
FULL_SPLASH = 18.0
"""Blocks a second, downwards."""
PERSON_HEIGHT = 1.8


def footfalls(world: World, dt: float) -> None:
    for entity, (transform, body) in world.query(Transform, Body):
        gait = world.try_get(entity, FootstepState)
        if gait is None:
            world.add(entity, FootstepState(body.in_liquid))
            continue
        if body.in_liquid and not gait.in_liquid:
            _splash(world, transform.position, body, gait.fall)
        elif body.on_ground and gait.fall > HARD_LANDING and not body.in_liquid:
            _step(world, transform.position, body, gait, min(gait.fall / HARD_LANDING, 2.0))
        elif body.on_ground or body.in_liquid:
            gait.travelled += math.hypot(body.moved.x, body.moved.z)
            if gait.travelled > (SWIM_STROKE_LENGTH if body.in_liquid else max(STEP_LENGTH * body.height, 0.5)):
                _step(world, transform.position, body, gait, 0.35 if body.holds_edge else 1.0)
        gait.in_liquid, gait.fall = body.in_liquid, -body.velocity.y


def _step(world: World, feet: Vec3, body: Body, gait: FootstepState, force: float) -> None:
    gait.travelled = 0.0
    ground = solids_of(world).liquid_at(feet.x, feet.y + 0.05, feet.z) or _ground(world, feet, body.width / 2)
    world.emit(Footfall(Vec3(feet), ground, force * min(body.height / PERSON_HEIGHT, 1.5) ** 2))


def _ground(world: World, feet: Vec3, reach: float) -> BlockState | None:
    """The block under its middle, or at a ledge, under a corner."""
    if (store := world.try_resource(VoxelStore)) is None:
        return None
    states = world.resource(BlockIds).states
    for dx, dz in ((0.0, 0.0), *product((-reach, reach), repeat=2)):
        block = store.loaded_block(math.floor(feet.x + dx), math.floor(feet.y - 0.03), math.floor(feet.z + dz))
        if block and states[block].collision:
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
