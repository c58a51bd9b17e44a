"""Tells the EntityStash which of a prop's children come from its model."""

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.placements import Placements


class PropChildEntities:
    def __init__(self, world: World) -> None:
        self._world = world

    def shown(self, prop: Entity) -> list[Entity]:
        placement = self._world.resource(Placements).of.get(prop)
        return [*placement.primitives, *placement.lights] if placement else []

    def nodes(self, prop: Entity) -> list[Entity]:
        placements = self._world.resource(Placements)
        placed = placements.of[prop].nodes.values() if prop in placements.of else ()
        return list(filter(self._world.alive, (*placed, *placements.nodes.detached.get(prop, ()))))

    def give_nodes(self, nodes: dict[Entity, list[Entity]]) -> None:
        """By prop, entities to reuse as its nodes when it is next built."""
        self._world.resource(Placements).nodes.detached.update(nodes)
