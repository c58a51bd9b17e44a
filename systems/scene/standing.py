"""Stands the scene's entities that have no model on the ground."""

from ecsworld.components.props import Fitting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.scene.entities.standing import stand_on_ground


def stand_marker(world: World, entity: Entity, _: Fitting) -> None:
    stand_on_ground(world, entity)
