"""Meshes to bump into, as lists of triangles, and the way to put them in a game."""

from typing import NamedTuple

import numpy as np
from gltf_fixtures import Builder

from ecsworld import Vec3
from ecsworld.components import Body, Prop, Transform
from ecsworld.core.view import View
from ecsworld.maths import from_degrees


def quad(a, b, c, d):
    return [(a, b, c), (a, c, d)]


def box(low, high):
    """Closed, and facing outwards."""
    corners = [np.where(bits, high, low) for bits in np.ndindex(2, 2, 2)]
    faces = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)
    return [triangle for face in faces for triangle in quad(*(corners[n] for n in face))]


def messy(triangles):
    """The same surface, wound at random, in part doubled, and with triangles that have no area."""
    random = np.random.default_rng(1)
    wound = [triangle[:: random.choice((1, -1))] for triangle in triangles]
    return wound + wound[::3] + [(a, a, b) for a, b, _ in wound] + [(a, a, a) for a, _, _ in wound]


def model(folder, **parts):
    """A file with a named node for each list of triangles."""
    builder = Builder()
    for name, triangles in parts.items():
        builder.node(name=name, mesh=builder.mesh(POSITION=np.reshape(triangles, (-1, 3))))
    return builder.write(folder / f"{len(list(folder.iterdir()))}.glb")


def put(game, path, position=(0, 64, 0), *components, turn=0, scale=1):
    entity = game.world.spawn(Transform(Vec3(*position), from_degrees(0, turn, 0), scale), Prop(path), *components)
    game.settle()
    return entity


def state(game):
    return game.world.get(game.player, Body)


class Step(NamedTuple):
    feet: Vec3
    eye: float
    on_ground: bool


def trail(game, *keys, ticks):
    """Holds keys, and gives the player after each tick."""
    steps = []
    for key in keys:
        game.press(key)
    for _ in range(ticks):
        game.tick()
        steps.append(Step(game.position, game.world.resource(View).eye.y, state(game).on_ground))
    for key in keys:
        game.release(key)
    return steps
