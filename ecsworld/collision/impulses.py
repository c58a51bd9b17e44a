"""Physics.push and Physics.mass, for both kinds of body."""

from ecsworld.components import Body, RigidBody
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3

BODY_DENSITY = 70 / (0.6 * 0.6 * 1.8)
"""Kilograms in a block of a Body's box, such that a player weighs 70."""
_LIGHTEST_BODY = 0.1


class RigidImpulses:
    """The rigid_bodies part provides a subclass of this. Without that part, a RigidBody stays still."""

    def mass(self, entity: Entity) -> float:
        return 0.0

    def push(self, entity: Entity, impulse: Vec3, at: Vec3 | None) -> None:
        pass

    def in_ball(self, centre: Vec3, radius: float) -> dict[Entity, float]:
        """With the distance to each one's bounds."""
        return {}


class Impulses:
    def __init__(self, world: World) -> None:
        self._world = world

    def mass(self, entity: Entity) -> float:
        if (body := self._body(entity)) is None:
            return self._rigid().mass(entity)
        return max(BODY_DENSITY * body.width**2 * body.height, _LIGHTEST_BODY)

    def push(self, entity: Entity, impulse: Vec3, at: Vec3 | None) -> None:
        if (body := self._body(entity)) is None:
            self._rigid().push(entity, impulse, at)
        else:
            body.velocity += impulse / self.mass(entity)

    def _body(self, entity: Entity) -> Body | None:
        """None if it has only a RigidBody."""
        body = self._world.try_get(entity, Body)
        if body is None and self._world.try_get(entity, RigidBody) is None:
            problem = "has no RigidBody or Body" if self._world.alive(entity) else "is not alive"
            raise BadValueError(f"Entity {entity} {problem}, so it has no mass and cannot be pushed.")
        return body

    def _rigid(self) -> RigidImpulses:
        return self._world.try_resource(RigidImpulses) or RigidImpulses()
