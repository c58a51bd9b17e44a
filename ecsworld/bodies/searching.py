"""Finds the bodies in a ball."""

import numpy as np

from ecsworld.bodies.table import Bodies
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3


def bodies_in_ball(world: World, centre: Vec3, radius: float) -> dict[Entity, float]:
    """With the distance from the centre to each one's box."""
    bodies = world.resource(Bodies)
    bodies.update()
    width, height = (array.values for array in bodies.table.arrays[:2])
    rows = bodies.within([*(centre - radius), *(centre + radius)])
    half = np.column_stack([width[rows], height[rows], width[rows]]) / 2
    offsets = np.abs(bodies.feet[rows] + half * (0, 1, 0) - tuple(centre))
    distances = np.linalg.norm(np.maximum(offsets - half, 0), axis=1)
    inside = distances <= radius
    return dict(zip(bodies.table.entities[rows[inside]].tolist(), distances[inside].tolist(), strict=True))
