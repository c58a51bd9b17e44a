"""Physics, the public API for asking what is along a ray or in a ball."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ecsworld.blocks.raycast import checked_ray
from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.impulses import Impulses
from ecsworld.collision.picking import at_the_eye, ray_through
from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Point, Vec3, to_number, to_position, to_vec3

if TYPE_CHECKING:  # It imports numba, which importing ecsworld must not.
    from ecsworld.collision.colliders import Colliders

_TIE = 1e-5
"""A prop that is flush with a block is hit first."""


class Physics:
    """Props are hit where the last TRANSFORM stage put them, and not while they are loading."""

    def __init__(self, world: World, voxels: Voxels | None, colliders: "Colliders") -> None:
        self._world = world
        self._voxels = voxels
        self._colliders = colliders
        self._impulses = Impulses(world)

    def push(self, entity: Entity, impulse: Point, at: Point | None = None) -> None:
        """Changes the velocity of a RigidBody or a Body by impulse / mass. At a point, it also spins a RigidBody."""
        point = None if at is None else to_position(at, "The point of a push")
        self._impulses.push(entity, to_vec3(impulse, "An impulse"), point)

    def mass(self, entity: Entity) -> float:
        """Of a RigidBody or a Body, in kilograms. It is 0 for a RigidBody that stays still."""
        return self._impulses.mass(entity)

    def raycast(
        self,
        origin: Point,
        direction: Point,
        max_distance: float = 100.0,
        *,
        ignore: Entity | Iterable[Entity] = (),
        blocks: bool = True,
        non_solid: bool = False,
        liquids: bool = False,
    ) -> RayHit | None:
        """The first block or prop on a ray.

        It passes through the entities in ignore and their descendants, and through blocks if that is False.
        With non_solid it also meets props whose collider is "none", and with liquids the sources of any liquid
        but the one that it starts in.
        """
        start, unit = checked_ray(origin, direction, max_distance)
        voxels = self._voxels if blocks else None
        block = None if voxels is None else voxels.raycast(start, unit, max_distance, liquids=liquids)
        reach = min(max_distance, 4.0 * WORLD_LIMIT if block is None else block.distance + _TIE)
        ignored = set(ignore) if isinstance(ignore, Iterable) else {ignore}
        if (found := self._colliders.ray(start, unit * reach, ignored, non_solid)) is not None:
            shape, contact = found
            distance = contact.fraction * reach
            return RayHit(start + unit * distance, contact.normal, distance, None, shape.prop, shape.primitive)
        return None if block is None else RayHit(block.point, Vec3(*block.normal), block.distance, block)

    def pick(
        self,
        pixel: Sequence[float],
        max_distance: float = 1000.0,
        *,
        ignore: Entity | Iterable[Entity] = (),
        blocks: bool = True,
        non_solid: bool = False,
    ) -> RayHit | None:
        """A raycast from the camera through a pixel, counted from the top left. Outside the view it is None.

        It passes through the player whose eye that is, and whatever the camera carries.
        """
        if (ray := ray_through(self._world, pixel)) is None:
            return None
        ignored = [*(ignore if isinstance(ignore, Iterable) else [ignore]), *at_the_eye(self._world)]
        return self.raycast(*ray, max_distance, ignore=ignored, blocks=blocks, non_solid=non_solid)

    def overlap(self, centre: Point, radius: float, having: type | Iterable[type] = ()) -> list[Entity]:
        """The entities with a Body or a solid prop in a ball, nearest first. They have all the classes in having."""
        from ecsworld.collision.overlaps import entities_in_ball  # It imports numba.

        middle = to_position(centre, "The centre of an overlap")
        reach = 4.0 * WORLD_LIMIT if radius == math.inf else to_number(radius, "The radius of an overlap", low=0)
        kinds = tuple(having) if isinstance(having, Iterable) and not isinstance(having, type) else (having,)
        if not all(isinstance(kind, type) for kind in kinds):
            raise BadValueError(f"having= takes a component class or several, not {having!r}.")
        return entities_in_ball(self._world, middle, reach, kinds)
