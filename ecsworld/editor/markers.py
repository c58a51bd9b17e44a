"""The boxes that stand for a scene's [[entities]] in prop mode, since those have no model."""

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, Vec3
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.spec import EntitySpec
from ecsworld.scene_copies.copies import SceneCopies

MARKER = np.array([(-0.25, 0.0, -0.25), (0.25, 0.5, 0.25)])
"""The low and high corners of its box, from its entity's place."""
MAX_MARKERS = 256


def markers_near(world: World, eye: Vec3, reach: float) -> tuple[list[Entity], Array]:
    """The nearest entities, and where they are."""
    copies, transforms, entities = world.resource(SceneCopies), world.resource(Transforms), list[Entity]()
    for entity, spec in world.resource(OpenScene).specs.items():
        if isinstance(spec, EntitySpec):
            entities += copies.groups[entity].entities.tolist() if entity in copies.groups else [entity]
    entities = list(filter(transforms.row_of.__contains__, entities))
    origins = transforms.origins[list(map(transforms.row_of.__getitem__, entities))]
    distances = np.linalg.norm(origins - np.array(eye), axis=1)
    nearest = distances.argsort()[: min(MAX_MARKERS, int((distances <= reach).sum()))]
    return [entities[row] for row in nearest.tolist()], origins[nearest]


def aimed_marker(world: World, eye: Vec3, direction: Vec3, reach: float) -> Entity | None:
    """One that the eye is inside does not count."""
    entities, origins = markers_near(world, eye, reach + 1)
    heading = np.array(direction)
    sides = (origins[:, None] + MARKER - np.array(eye)) / np.where(heading == 0, 1e-30, heading)
    enters, leaves = sides.min(axis=1).max(axis=1), sides.max(axis=1).min(axis=1)
    hits = np.flatnonzero((enters > 0) & (enters <= np.minimum(leaves, reach)))
    return entities[hits[enters[hits].argmin()]] if len(hits) else None
