"""The entities that a prop's model is shown by, which are made again whenever it is built."""

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.api import Props
from ecsworld.props.placements import Placements


class PropParts:
    def __init__(self, world: World) -> None:
        self._world = world

    def of(self, prop: Entity) -> list[Entity]:
        placement = self._world.resource(Placements).of.get(prop)
        return [*placement.primitives, *placement.lights, *placement.nodes.values()] if placement else []

    def node(self, prop: Entity, name: str) -> Entity:
        return self._world.resource(Props).node(prop, name)
