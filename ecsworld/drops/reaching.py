"""Whether a dropped item can get from one place to another."""

from collections.abc import Iterable

from pyglm import glm

from ecsworld.blocks.solids import Solids
from ecsworld.collision.colliders import Colliders
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.physics.rays import intersect_box


def is_clear(world: World, start: Vec3, end: Vec3, ignored: Iterable[Entity]) -> bool:
    """Whether no solid block or prop lies between two points."""
    if start == end:
        return True
    if (solids := world.try_resource(Solids)) is not None:
        ray = tuple(start), tuple(end - start)
        for box in solids.boxes([*glm.min(start, end), *glm.max(start, end)]):
            if (crossing := intersect_box(*ray, box)) is not None and crossing[0] < 1:
                return False
    return world.resource(Colliders).ray(start, end - start, set(ignored), False) is None
