"""Falls, lava and drowning."""

import math

from ecsworld import Blocks, Damage, Entity, Vec3, Voxels, World, every
from ecsworld.components import Body, Health, Player, Transform
from ecsworld.survival.components import FULL_BREATH, Exertion, Survivor
from ecsworld.survival.players import eye_of

SAFE_FALL = 3.5
"""Blocks. Each one more takes a point."""
SOFT_LANDING = 0.25
LAVA_DAMAGE, LAVA_BEAT = 3.0, every(0.5)
DROWNING_DAMAGE, DROWNING_BEAT = 2.0, every(1.0)
BREATHING_RATE = 5.0
"""How many times faster breath comes back than it goes."""


def note_fall_speeds(world: World, dt: float) -> None:
    """Just before the step in which a landing takes that speed away."""
    for _, (exertion, body) in world.query(Exertion, Body):
        exertion.fall_speed = max(-body.velocity.y, 0)


def hazards(world: World, dt: float) -> None:
    for entity, (survivor, exertion, body, _, _) in world.query(Survivor, Exertion, Body, Player, Transform):
        if world.alive(entity):
            _breathe(world, entity, survivor, body, dt)
        if world.alive(entity) and body.on_ground and body.gravity > 0:
            _land(world, entity, exertion.fall_speed**2 / (2 * body.gravity))
    if LAVA_BEAT(world):
        _burn(world)


def _land(world: World, entity: Entity, height: float) -> None:
    if height <= SAFE_FALL:
        return
    voxels, blocks, feet = world.resource(Voxels), world.resource(Blocks), world.get(entity, Transform).position
    # A fast fall can cross shallow water within one step.
    if not blocks[voxels.get(feet + Vec3(0, 0.05, 0))].liquid:
        share = SOFT_LANDING if "soft" in blocks[voxels.get(feet - Vec3(0, 0.05, 0))].groups else 1
        world.emit(Damage(entity, math.ceil((height - SAFE_FALL) * share), cause="fall"))


def _breathe(world: World, entity: Entity, survivor: Survivor, body: Body, dt: float) -> None:
    if body.in_liquid and world.resource(Blocks)[world.resource(Voxels).get(eye_of(world, entity))].liquid:
        survivor.breath = max(survivor.breath - dt, 0)
        if survivor.breath == 0 and DROWNING_BEAT(world):
            world.emit(Damage(entity, DROWNING_DAMAGE, cause="drowning"))
    elif survivor.breath < FULL_BREATH:
        survivor.breath = min(survivor.breath + BREATHING_RATE * dt, FULL_BREATH)


def _burn(world: World) -> None:
    voxels = world.resource(Voxels)
    for entity, (body, transform, _) in world.query(Body, Transform, Health):
        # Asking for the block of a far creature would generate its chunk.
        if body.in_liquid and voxels.get(transform.position + Vec3(0, 0.1, 0)) == "lava":
            world.emit(Damage(entity, LAVA_DAMAGE, cause="lava"))
