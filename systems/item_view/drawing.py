"""Draws dropped items, what avatars hold, and the cracks in blocks that are being dug."""

from contextlib import suppress

import numpy as np

from ecsworld.components import Avatar, Holding, Transform
from ecsworld.components.player import PlayerState
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.drops.table import DropTable
from ecsworld.ecs.world import World
from ecsworld.errors import NotFoundError
from ecsworld.item_view.crack_pass import CrackPass
from ecsworld.item_view.hands import ItemHand
from ecsworld.item_view.item_pass import ItemPass
from ecsworld.items.api import Items
from ecsworld.maths import Cell
from ecsworld.player.placing import cells_of
from ecsworld.props.api import Props
from ecsworld.props.measuring import model_of
from ecsworld.props.table import PrimitiveTable
from ecsworld.voxel.storage.store import VoxelStore

HAND_NODE = "right_hand"


def item_hands(world: World, dt: float) -> None:
    """Finds the node that each avatar holds its item at, once for each model."""
    for entity, _ in world.query(Holding, Avatar):
        hand, model = world.try_get(entity, ItemHand), model_of(world, entity)
        if model is not None and (
            hand is None or hand.model is not model or (hand.node and not world.alive(hand.node))
        ):
            world.add(entity, hand := ItemHand(model))
            with suppress(NotFoundError):
                hand.node = world.resource(Props).node(entity, HAND_NODE)
    for entity, _ in world.query(ItemHand, without=Avatar):
        world.remove(entity, ItemHand)


def draw_items(world: World) -> None:
    if world.resource(DropTable).update():
        world.resource(ItemPass).draw_dropped(world.resource(View).eye)
    for entity, (holding, hand) in world.query(Holding, ItemHand):
        node = None if hand.node is None else world.try_get(hand.node, Transform)
        if node and entity not in world.resource(PrimitiveTable).unseen and holding.item in world.resource(Items):
            world.resource(ItemPass).draw_held(holding.item, np.array(node.world_matrix), world.resource(View).eye)


def draw_cracks(world: World) -> None:
    progress: dict[Cell, float] = {}
    for _, (player,) in world.query(PlayerState):
        if (dig := player.dig) is not None and (
            state := world.resource(VoxelStore).state(dig.position)
        ).type.name == dig.block:
            share = (world.resource(Time).elapsed - dig.started) / dig.seconds
            for cell in cells_of(dig.position, state):
                progress[cell] = max(progress.get(cell, 0.0), share)
    for cell, share in progress.items():
        world.resource(CrackPass).draw(cell, world.resource(VoxelStore).state(cell), share, world.resource(View).eye)
