"""Scenes with repeat and scatter, and a plugin whose component they give."""

from dataclasses import dataclass, field

import numpy as np

from ecsworld import Entity
from ecsworld.components import Prop, Transform


@dataclass
class Coin:
    value: int = 1
    owners: list[str] = field(default_factory=list)


@dataclass
class Seeker:
    target: Entity


def coins(app):
    app.add_component(Coin)
    app.add_component(Seeker)


def scatter(count=20, radius=12, spacing=2, **more):
    keys = {"count": count, "radius": radius, "spacing": spacing} | more
    return "{ " + ", ".join(f"{key} = {value}" for key, value in keys.items() if value is not None) + " }"


def repeat(count, step):
    return f"{{ count = {list(count)}, step = {list(step)} }}"


def table(kind, **keys):
    return f"[[{kind}]]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items()) + "\n"


def by_place(game, kind=Prop, model=None):
    """The entities with a component, by where they are in the world."""
    game.settle()
    world = game.world
    return {
        tuple(round(part, 6) for part in transform.world_matrix[3].xyz): entity
        for entity, (_, transform) in world.query(kind, Transform)
        if model is None or world.get(entity, Prop).model.name == model
    }


def places(game, kind=Prop, model=None):
    return list(by_place(game, kind, model))


def least_distance(some, others=None):
    """On the ground's plane. With no others, between any two of some."""
    offsets = np.array(some)[:, None, ::2] - np.array(others or some)[:, ::2]
    distances = np.linalg.norm(offsets, axis=2)
    return (distances if others else distances + 1e9 * np.identity(len(some))).min()
