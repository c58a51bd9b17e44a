"""TNT: right-click a block of it (B opens the palette), or press G to make a lit one of any block in sight.
A blast throws the rigid bodies and the players near it.

Run it with: ecsworld play --plugin examples/tnt.py
"""

from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld import App, Blocks, BlockTicks, Cell, Hud, Input, Particles, Physics, Sounds, Vec3, Voxels, World
from ecsworld.components import Body, Camera, RigidBody, Transform

RADIUS, BLAST_RADIUS, BLAST_SPEED = 4.5, 9.0, 22.0
LABEL = ("###.#..#.###", ".#..##.#..#.", ".#..#.##..#.", ".#..#..#..#.")


@dataclass
class Tally:
    blasts: int = 0


def light(world: World, position: Cell, seconds: float = 2.0) -> None:
    world.resource(Voxels).set(position, "lit_tnt")
    world.resource(BlockTicks).schedule(position, seconds)
    world.resource(Sounds).play("fuse", position)


def throw(world: World, middle: Vec3) -> None:
    physics = world.resource(Physics)
    for kind in (RigidBody, Body):
        for entity in physics.overlap(middle, BLAST_RADIUS, having=(kind,)):
            place = world.get(entity, Transform).position
            distance = glm.distance(place, middle)
            away = (place - middle) / max(distance, 1) + Vec3(0, 0.7, 0)
            speed = BLAST_SPEED * max(1 - distance / BLAST_RADIUS, 0)
            # Anything over 500 kg is thrown less far. A push that is off-centre makes it tumble.
            physics.push(entity, away * speed * min(physics.mass(entity), 500), at=place - Vec3(0, 0.1, 0))


def explode(world: World, position: Cell) -> None:
    middle, voxels, particles = Vec3(position) + 0.5, world.resource(Voxels), world.resource(Particles)
    voxels.set(position, "air")
    with voxels.edit(middle - RADIUS, middle + RADIUS) as region:
        reached = region.distance(middle) < RADIUS
        region[reached & ~region.mask("bedrock", "water", "tnt", "lit_tnt")] = "air"
    for number, other in enumerate(region.positions(reached & region.mask("tnt"))):
        light(world, other, 0.25 + 0.1 * (number % 5))
    throw(world, middle)
    particles.burst(middle, 50, color="orange", soft=True, glow=4, size=4, speed=15, life=1.1, velocity=(0, 5, 0))
    particles.burst(middle, 30, color="gray", soft=True, size=4, speed=9, life=4, velocity=(0, 4, 0))
    particles.burst(middle, 120, block="dirt", size=0.3, speed=14, life=3, velocity=(0, 7, 0))
    world.resource(Sounds).play("explosion", middle)
    world.resource(Tally).blasts += 1


def zap(world: World, dt: float) -> None:
    if world.resource(Input).pressed("make_tnt"):
        _, (_, eye) = world.query(Camera, Transform)[0]
        hit = world.resource(Voxels).raycast(eye.position, eye.rotation * Vec3(0, 0, -1))
        if hit and hit.block != "bedrock":
            light(world, hit.position)


def setup(app: App) -> None:
    sticks = np.tile([(214, 58, 44), (236, 88, 62), (200, 48, 40), (142, 32, 34)], (16, 4, 1))
    side, end = sticks.copy(), np.minimum(sticks, sticks.transpose(1, 0, 2))
    side[5:11] = 240, 232, 214
    side[6:10, 2:14][np.array([list(row) for row in LABEL]) == "#"] = end[7:9, 7:9] = 44, 38, 48
    faces = {"side": side, "top": end, "bottom": end}
    app.resource(Blocks).add("tnt", faces, sound="grass", on_use=light)
    app.resource(Blocks).add("lit_tnt", faces, sound="grass", light=12, on_place=light, on_tick=explode)
    app.resource(Input).add_action("make_tnt", "g")
    app.add_system(zap)
    app.add_resource(Tally(), saved=True)
    app.resource(Hud).add(lambda world: f"Blasts: {world.resource(Tally).blasts}")
