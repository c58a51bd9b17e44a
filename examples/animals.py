"""Animated animals: a flock that grazes, wanders, follows a flower in your hand, and is saved with the world.

Run it with: ecsworld play --plugin examples/animals.py
"""

import math
from dataclasses import dataclass
from random import Random

from pyglm import glm

from ecsworld import App, Blocks, Stage, Started, Vec3, Voxels, World
from ecsworld.components import Animation, Body, Collider, Controlled, Hotbar, Material, Prop, Transform

FLEECES = ("white", "white", "#c4a184", "white", "#77706c", "white", "#f0c0c8", "white")
TREAT = "poppy"


@dataclass
class Sheep:
    home: Vec3
    goal: Vec3
    patience: float = 0.0  # seconds until it picks another goal


def spawn_flock(world: World, started: Started) -> None:
    if not started.first_time:
        return  # The save has brought the flock back.
    _, (_, player) = world.query(Controlled, Transform)[0]
    for number, fleece in enumerate(FLEECES):
        home = ground(world, player.position + Vec3(math.sin(number * 2.4), 0, math.cos(number * 2.4)) * (4 + number))
        size = 0.65 if number % 3 == 1 else 1.0
        world.spawn(
            Sheep(home, home),
            Transform(home, scale=size),
            Prop("ecsworld:sheep"),
            Material(color=fleece),
            Animation("Idle", fade=0.4),
            Body(width=0.9 * size, height=1.2 * size),
            Collider("box"),
        )


def ground(world: World, spot: Vec3) -> Vec3:
    voxels, blocks = world.resource(Voxels), world.resource(Blocks)
    names = {y: voxels.get((spot.x, y, spot.z)) for y in range(256)}
    tops = [y + 1 for y, name in names.items() if blocks[name].solid and "leaves" not in name]
    return Vec3(spot.x, max(tops, default=spot.y), spot.z)


def wander(world: World, dt: float) -> None:
    _, (hotbar, player) = world.query(Hotbar, Transform)[0]
    for _, (sheep, transform, body, animation) in world.query(Sheep, Transform, Body, Animation):
        sheep.patience -= dt
        if hotbar.slots[hotbar.selected] == TREAT and glm.distance(player.position, transform.position) < 12:
            sheep.home = sheep.goal = Vec3(player.position)
        elif sheep.patience <= 0:
            luck = Random(str(tuple(sheep.goal)))  # Seeded, so that a test repeats.
            sheep.goal = sheep.home + Vec3(luck.uniform(-6, 6), 0, luck.uniform(-6, 6))
            sheep.patience = luck.uniform(5, 14)

        way = sheep.goal - transform.position
        walking = math.hypot(way.x, way.z) > 2
        if walking:
            facing = glm.angleAxis(math.atan2(way.x, way.z), Vec3(0, 1, 0))
            transform.rotation = glm.slerp(transform.rotation, facing, 3 * dt)
        pace = transform.rotation * Vec3(0, 0, 1.0 if walking else 0.0)
        hops = walking and body.against_wall and (body.on_ground or body.in_liquid)
        body.velocity = Vec3(pace.x, 8.4 if hops else 1.5 if body.in_liquid else body.velocity.y, pace.z)
        animation.clip = "Walk" if walking else "Graze" if sheep.patience > 2 else "Idle"


def setup(app: App) -> None:
    app.add_component(Sheep)
    app.on(Started, spawn_flock)
    app.add_system(wander, Stage.FIXED_UPDATE, before="physics")
