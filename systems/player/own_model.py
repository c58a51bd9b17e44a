"""Leaves a player's Avatar out of the picture while the camera is at its eye."""

from collections.abc import Iterator

from ecsworld.components import Body, Transform
from ecsworld.components.player import Avatar
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.cameras import is_first_person
from ecsworld.player.local import local_player
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

MARGIN = 0.25
"""Blocks round the Body. A camera that a wall has pushed so near would see only the inside of the model."""


def own_model(world: World, dt: float) -> None:
    table = world.resource(PrimitiveTable)
    if not (world.query(Avatar) or table.unseen):
        return
    unseen = {prop for player in _viewers(world) for prop in _with_attachments(world, player)}
    for prop in unseen ^ table.unseen:
        if (placement := world.try_get(prop, Placement)) is not None:
            table.mark_restyled(placement)
    table.unseen = unseen


def _viewers(world: World) -> Iterator[Entity]:
    eye = world.resource(View).eye
    at_eye = is_first_person(world)
    for entity, (_, body, transform) in world.query(Avatar, Body, Transform):
        x, y, z = eye - transform.position
        is_inside = max(abs(x), abs(z)) < body.width / 2 + MARGIN and 0 < y < body.height + MARGIN
        # In first person another player may come as near as it likes.
        if entity == local_player(world) if at_eye else is_inside:
            yield entity


def _with_attachments(world: World, player: Entity) -> list[Entity]:
    """Whatever hangs on its nodes goes too, or a sword would float in the view."""
    placement = world.try_get(player, Placement)
    nodes = set(placement.nodes.values()) if placement else set()
    attached = [child for node in nodes for child in world.children(node) if child not in nodes]
    for member in attached:
        attached += world.children(member)
    return [player, *attached]
