"""The boxes that stand for a scene's [[entities]] in prop mode, since those have no model."""

import numpy as np

from ecsworld.components import Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, Vec3
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.spec import EntitySpec, Scene
from ecsworld.scene_copies.copies import SceneCopies

MARKER = np.array([(-0.25, 0.0, -0.25), (0.25, 0.5, 0.25)])
"""The low and high corners of its box, from its entity's place."""
MAX_MARKERS = 256


class Markers:
    """Lists the entities that have a marker, again only when the scene or its copies change."""

    def __init__(self, opened: OpenScene, copies: SceneCopies) -> None:
        self._opened, self._copies = opened, copies
        self._scene: Scene | None = None
        self._versions: list[tuple[Entity, int]] = []
        self._entities: Array = np.zeros(0, np.int64)

    def entities(self) -> Array:
        """Sorted. Some may have been despawned."""
        opened, groups = self._opened, self._copies.groups
        versions = [(anchor, group.version) for anchor, group in groups.items()]
        if opened.scene is not self._scene or versions != self._versions:
            self._scene, self._versions = None if opened.updating else opened.scene, versions
            tables = [entity for entity, spec in opened.specs.items() if isinstance(spec, EntitySpec)]
            plain = np.array([entity for entity in tables if entity not in groups], np.int64)
            self._entities = np.sort(np.concatenate([plain, *(groups[it].entities for it in tables if it in groups)]))
        return self._entities


def markers_near(world: World, eye: Vec3, reach: float) -> tuple[list[Entity], Array]:
    """The nearest entities, and where they are."""
    if not len(marked := world.resource(Markers).entities()):
        return [], np.zeros((0, 3))
    table, origins = world.resource(Store).table(Transform), world.resource(Transforms).origins
    assert table is not None
    rows = np.flatnonzero(np.abs(origins[: table.end, 0] - eye.x) <= reach)
    rows = rows[np.abs(origins[rows, 2] - eye.z) <= reach]
    entities = table.entities[rows]
    rows = rows[table.live[rows] & (marked.take(marked.searchsorted(entities), mode="clip") == entities)]
    distances = np.linalg.norm(origins[rows] - np.array(eye), axis=1)
    rows = rows[distances.argsort()[: min(MAX_MARKERS, int((distances <= reach).sum()))]]
    return table.entities[rows].tolist(), origins[rows]


def aimed_marker(world: World, eye: Vec3, direction: Vec3, reach: float) -> Entity | None:
    """One that the eye is inside does not count."""
    entities, origins = markers_near(world, eye, reach + 1)
    heading = np.array(direction)
    sides = (origins[:, None] + MARKER - np.array(eye)) / np.where(heading == 0, 1e-30, heading)
    enters, leaves = sides.min(axis=1).max(axis=1), sides.max(axis=1).min(axis=1)
    hits = np.flatnonzero((enters > 0) & (enters <= np.minimum(leaves, reach)))
    return entities[hits[enters[hits].argmin()]] if len(hits) else None
