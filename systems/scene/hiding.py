"""Hides the parts of a model that a scene names."""

from ecsworld.components import Primitive
from ecsworld.components.props import Hidden
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.props.placement import Placement


def hide_on_building(world: World, event: PropsBuilt) -> None:
    for prop in world.resource(Store).having(Hidden, event.props):
        if (hidden := world.try_get(prop, Hidden)) is not None:  # A handler of PropFailed may have despawned it.
            hide(world, prop, hidden)


def hide(world: World, entity: Entity, hidden: Hidden) -> None:
    for message in _set_visible(world, entity, hidden, False):
        world.emit(PropFailed(entity, "hide", message))


def unhide(world: World, entity: Entity, hidden: Hidden) -> None:
    _set_visible(world, entity, hidden, True)


def _set_visible(world: World, entity: Entity, hidden: Hidden, visible: bool) -> list[str]:
    """Returns an error message for each name that the model lacks."""
    placement = world.try_get(entity, Placement)
    if placement is None or not placement.built or placement.asset.error:
        return []
    prepared, nodes, errors = placement.asset.prepared, set(), []
    for name in hidden.nodes:
        try:
            nodes |= prepared.nodes_under(name)
        except BadValueError as error:
            errors.append(str(error))
    for child, part in placement.primitives.items():
        if prepared.parts[part].node in nodes and (primitive := world.try_get(child, Primitive)) is not None:
            primitive.visible = visible
    return errors
