"""Which bodies are in which zones."""

import numpy as np
from pyglm import glm

from ecsworld.collision.bodies import Bodies
from ecsworld.components import Transform, Zone
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies
from ecsworld.zones.kernels.crossing import CROSSING, Carriers, Tumblers, find_crossings

_NO_TUMBLERS = Tumblers(np.zeros(0, np.int64), np.zeros((0, 6)), np.zeros((0, 6)))


def zone_boxes(world: World) -> tuple[Array, Array, Array]:
    """Each zone's row in the Transforms, its middle, and its half sides as the columns of a matrix."""
    zones, transforms = world.query(Zone, Transform), world.resource(Transforms)
    if not zones:
        return np.zeros(0, np.int64), np.zeros((0, 3)), np.zeros((0, 3, 3))
    row_of = transforms.row_of
    rows = np.array([row_of[entity] for entity, _ in zones], np.int64)
    centres, bases = transforms.origins[rows], transforms.bases[rows]
    for new in transforms.dirty[rows].nonzero()[0].tolist():
        _, (_, transform) = zones[new]
        # One with a parent is nowhere until the next TRANSFORM stage.
        matrix = np.array(transform.world_matrix) * (np.nan if transforms.parents[rows[new]] >= 0 else 1)
        centres[new], bases[new] = matrix[:3, 3], matrix[:3, :3]
    sizes = np.asarray(glm.array([zone.size for _, (zone, _) in zones]))
    halves = bases * sizes[:, None] / 2
    placed = np.isfinite(halves.sum(axis=(1, 2)))
    return rows[placed], centres[placed], halves[placed]


class Occupancy:
    def __init__(self, world: World, bodies: Bodies) -> None:
        self._world, self._bodies = world, bodies
        self.reported: set[tuple[Entity, Entity]] = set()
        """Each zone and body that has had an Entered, and no Left since."""
        self.inside: Array = np.zeros(0, np.int64)
        """Each zone << 32 | body at the end of the last step, sorted."""
        self._found: Array = np.zeros(64, CROSSING)

    def crossings(self) -> Array:
        """Those of the last step."""
        bodies, (rows, centres, halves) = self._bodies, zone_boxes(self._world)
        bodies.update()
        placed, positions = self._world.resource(Transforms), bodies.transforms.by_name["position"].values
        carriers = Carriers(rows, placed.parents, bodies.transforms.entities, positions, placed.origins, placed.dirty)
        arrays = centres, halves, bodies.crowd(), bodies.table.entities, self._tumblers()
        while (count := find_crossings(carriers, *arrays, self._found)) > len(self._found):
            self._found = np.zeros(2 * count, CROSSING)
        found, end = self._found[:count], bodies.table.end
        items = bodies.table.entities[:end][bodies.is_item[:end] & bodies.table.live[:end]] if count else ()
        return found[~np.isin(found["entity"], items)] if len(items) else found

    def _tumblers(self) -> Tumblers:
        rigid = self._world.try_resource(RigidBodies)
        return _NO_TUMBLERS if rigid is None or rigid.is_empty else Tumblers(*rigid.swept_boxes())
