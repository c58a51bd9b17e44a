"""Gives props their own poses, and entities for their nodes."""

from ecsworld.components import Name, Parent, Transform
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Quat
from ecsworld.physics.matrices import FIELDS, ROTATION, SCALE
from ecsworld.props.placement import Placement
from ecsworld.props.poses import REST
from ecsworld.props.table import PrimitiveTable


class PropNodes:
    def __init__(self, world: World, table: PrimitiveTable) -> None:
        self._world = world
        self._table = table
        self.detached: dict[Entity, list[Entity]] = {}
        """By prop, node entities that wait for its next model."""
        self.posed: dict[Entity, Placement] = {}
        """The props that have a pose of their own."""

    def ensure_own_pose(self, placement: Placement) -> int:
        if placement.pose == REST:
            placement.pose = placement.asset.poses.claim()
            self._table.link_pose(placement)
            self.posed[placement.entity] = placement
            for light, node in placement.lights.items():
                if self._world.alive(light):
                    self._world.add(light, Parent(self.node(placement, node)), Transform())
        return placement.pose

    def node(self, placement: Placement, number: int) -> Entity:
        """A node's entity. Its ancestors become entities too, since a Transform is relative to its parent."""
        nodes = placement.asset.prepared.model.nodes
        self.ensure_own_pose(placement)
        missing = []
        while number >= 0 and not (number in placement.nodes and self._world.alive(placement.nodes[number])):
            missing.append(number)
            number = nodes[number].parent
        entity = placement.nodes.get(number, placement.entity)
        for number in reversed(missing):
            parts = Name(nodes[number].name), _posed_transform(placement, number), Parent(entity)
            entity = placement.nodes[number] = self._world.spawn(*parts)
        return entity

    def detach(self, placement: Placement) -> None:
        """Releases a prop's pose. Its node entities are kept for the next model, with whatever is attached to them."""
        if placement.nodes:
            self.detached[placement.entity] = list(placement.nodes.values())
        if self.posed.pop(placement.entity, None):
            placement.asset.poses.release(placement.pose)

    def reattach(self, placement: Placement) -> None:
        """Matches the detached node entities to the new model's nodes by name, and despawns the rest."""
        world, nodes = self._world, placement.asset.prepared.model.nodes
        detached = list(filter(world.alive, self.detached.pop(placement.entity, ())))
        if not detached:
            return
        by_name = {name.value: entity for entity in detached if (name := world.try_get(entity, Name)) and name.value}
        matches = {number: by_name.pop(node.name) for number, node in enumerate(nodes) if node.name in by_name}
        for entity in detached:
            world.add(entity, Parent(placement.entity))
        placement.nodes.update(matches)
        self.ensure_own_pose(placement)
        for number, entity in matches.items():
            world.add(entity, Parent(self.node(placement, nodes[number].parent)), _posed_transform(placement, number))
        registry, internals = world.resource(ComponentTypes), world.resource(PluginRegistry).internals
        for entity in set(detached) - set(matches.values()):
            # A child with saved components must not be despawned with a node that has been renamed.
            for child in (it for it in world.children(entity) if registry.any_in(internals.components(it))):
                world.add(child, Parent(placement.entity))
            world.despawn(entity)

    def despawn_detached(self, prop: Entity) -> None:
        for node in self.detached.pop(prop, ()):
            self._world.despawn(node)


def _posed_transform(placement: Placement, node: int) -> Transform:
    local = placement.asset.poses.local[placement.pose, node * FIELDS : (node + 1) * FIELDS].tolist()
    return Transform(local[:ROTATION], Quat(*local[ROTATION:SCALE]), local[SCALE:])
