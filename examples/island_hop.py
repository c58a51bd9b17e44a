"""A whole game with no voxels: roll from island to island, and fetch every gem within a minute.

Run it with: python examples/island_hop.py
"""

import math
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld import App, Daytime, Entity, Hud, Input, Mesh, Particles, Sounds, Stage, Started, Vec3, World
from ecsworld.components import Body, Camera, Collider, Light, Material, Parent, Prop, Transform

PARTS = "interface", "menus", "bodies", "particles", "sound"
ISLANDS, SECONDS, SPEED, JUMP = 20, 60.0, 8.0, 11.5
UP, CAMERA = Vec3(0, 1, 0), Vec3(0, 4.6, 8)
START = Vec3(0, 520, 0)  # Above the clouds.
GRASS, SOIL, ROCK, PINE = (0.45, 0.72, 0.3), (0.62, 0.44, 0.3), (0.56, 0.52, 0.58), (0.16, 0.5, 0.36)
Color = tuple[float, float, float]


@dataclass
class Gem:
    island: Vec3


@dataclass
class Round:
    ball: Entity
    skin: Transform
    eye: Transform
    safe: Vec3
    seconds: float = SECONDS


def lathe(rings: list[tuple[float, float]], bands: list[Color], sides: int, seed: int = 0) -> Mesh:
    """Turns (radius, height) pairs, top first, about y. Each band between two has a colour; a seed roughens it."""
    luck, (radii, heights) = np.random.default_rng(seed), np.array(rings).T[..., None]
    angles = np.arange(sides) * math.tau / sides
    radii = radii * (luck.uniform(0.85, 1.15, (len(rings), sides)) if seed else np.ones(sides))
    upper = np.dstack([radii * np.sin(angles), heights + 0 * angles, radii * np.cos(angles)])
    beside = np.roll(upper, -1, axis=1)
    corners = np.stack([upper[:-1], upper[1:], beside[1:], upper[:-1], beside[1:], beside[:-1]], axis=2)
    shades = np.array(bands)[:, None] * luck.uniform(0.93, 1.0, (len(bands), 2 * sides, 1))
    return Mesh(corners, colors=np.repeat(shades, 3, axis=1))


def build(world: World, _: Started) -> None:
    pine = lathe([(0, 2.8), (0.6, 1.6), (0.3, 1.6), (0.9, 0.5), (0.14, 0.5), (0.14, 0)], [PINE] * 4 + [SOIL], 7)
    gem = lathe([(0, 0.5), (0.36, 0.1), (0, -0.5)], [(1, 1, 1)] * 2, 6)
    for n in range(ISLANDS + 1):
        at, size = START + Vec3(6 * math.sin(n * 0.9), n * 0.8, -n * 7.2), 3.3 - n * 0.08
        rings = [(0, 0), (size, 0), (size, -0.4), (size * 0.85, -1.3), (size * 0.5, -size), (0, -size * 1.8)]
        world.spawn(Prop(lathe(rings, [GRASS, GRASS, SOIL, ROCK, ROCK], 9, seed=n + 1)), Transform(at))
        world.spawn(
            Prop(pine),
            Transform(at + Vec3(math.copysign(0.65 * size, math.sin(n * 0.9 - 0.1)), 0, 0), scale=size / 3.2),
        )
        if n:
            shine = Material("gold", emissive=(0.85, 0.62, 0.05)), Light("gold", range=3, intensity=0.5)
            world.spawn(Prop(gem), Transform(at + UP), Collider("none"), Gem(at), *shine)
    ball = world.spawn(Transform(START), Body(width=0.7, height=1))
    stripes = Mesh.sphere(texture=np.repeat([[(0.92, 0.2, 0.2), (1, 1, 1)] * 3], 32, axis=1))
    world.spawn(Prop(stripes), skin := Transform(UP / 2), Parent(ball))
    world.spawn(Camera(55), eye := Transform(START + CAMERA, glm.angleAxis(-0.3, Vec3(1, 0, 0))))
    world.spawn(Round(ball, skin, eye, safe=START))


def roll(world: World, dt: float) -> None:
    keys = world.resource(Input)
    for _, (game,) in world.query(Round):
        place, body = world.get(game.ball, Transform), world.get(game.ball, Body)
        wish = Vec3(keys.axis("left", "right"), 0, keys.axis("forward", "back")) * SPEED
        body.velocity += (wish - body.velocity) * Vec3(1, 0, 1) * 5 * dt
        if keys.held("jump") and body.on_ground:
            body.velocity.y = JUMP
        if place.position.y < game.safe.y - 12:
            place.position, body.velocity = game.safe + 3 * UP, Vec3()
        game.skin.rotation = glm.dquat(glm.cross(UP, body.velocity) * 2 * dt) * game.skin.rotation


def play(world: World, dt: float) -> None:
    for _, (game,) in world.query(Round):
        ball, gems = world.get(game.ball, Transform).position, world.query(Gem, Transform)
        game.eye.position = glm.mix(game.eye.position, ball + CAMERA, 1 - math.exp(-5 * dt))
        game.seconds = max(game.seconds - dt * bool(gems), 0.0)
        for entity, (gem, place) in gems:
            place.rotation = glm.angleAxis(game.seconds * 2, UP)
            if game.seconds and glm.distance(ball + UP / 2, place.position) < 1.3:
                world.resource(Particles).burst(place.position, 40, color="gold", glow=2, speed=6)
                world.resource(Sounds).play("pickup", pitch=2 - len(gems) / ISLANDS)
                world.despawn(entity)
                game.safe = gem.island
    if world.resource(Input).pressed("again"):
        for entity, _ in [*world.query(Transform), *world.query(Round)]:
            world.despawn(entity)
        build(world, Started())


def status(world: World) -> str:
    left, seconds = len(world.query(Gem)), world.query(Round)[0][1][0].seconds
    if not left:
        return f"Done in {SECONDS - seconds:.1f} s! Enter plays again"
    return f"{left} gems to go, {seconds:.0f} s" if seconds else "Out of time. Enter plays again"


def setup(app: App) -> None:
    app.resource(Daytime).hours = 16.9
    app.resource(Input).add_action("again", "enter")
    app.resource(Hud).add(status, anchor="top_left", size=2)
    app.resource(Hud).say("W, A, S and D roll. Space jumps.", 10)
    app.on(Started, build)
    app.add_system(roll, Stage.FIXED_UPDATE, before="physics")
    app.add_system(play, Stage.FIXED_UPDATE, after="physics")


if __name__ == "__main__":
    from ecsworld import add_parts, run

    app = App()
    add_parts(app, *PARTS)
    setup(app)
    run(app, title="Island hop")
