"""Tells the EntityStash which of a prop's children come from its model."""

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement


class PropChildEntities:
    def __init__(self, world: World) -> None:
        self._world = world

    def shown(self, prop: Entity) -> list[Entity]:
        placement = self._world.try_get(prop, Placement)
        return [*placement.primitives, *placement.lights] if placement else []

    def nodes(self, prop: Entity) -> list[Entity]:
        placement = self._world.try_get(prop, Placement)
        detached = self._world.resource(PropBuilder).nodes.detached.get(prop, ())
        return list(filter(self._world.alive, (*(placement.nodes.values() if placement else ()), *detached)))

    def give_nodes(self, nodes: dict[Entity, list[Entity]]) -> None:
        """By prop, entities to reuse as its nodes when it is next built."""
        self._world.resource(PropBuilder).nodes.detached.update(nodes)
