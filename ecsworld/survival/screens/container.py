"""The screen of a chest, or anything else that has an Inventory."""

import math

from ecsworld import Entity, Screens, World
from ecsworld.components import Inventory, Transform
from ecsworld.survival.players import play
from ecsworld.survival.screens.bag import CLOSE_ON, WIDTH, bag, can_act, heading, thrower
from ecsworld.widgets import Button, Column, Slots, Text

LEASH = 6.0
"""Blocks that the player may be carried from where it was opened."""


def open_container(world: World, player: Entity, entity: Entity, title: str) -> None:
    if not can_act(world, player) or world.try_get(entity, Inventory) is None:
        return
    start, note = tuple(world.get(player, Transform).position), Text(color="error", wrap=False)

    def contents(world: World) -> Inventory | None:
        return world.try_get(entity, Inventory)

    def take_all(world: World) -> None:
        source, target = world.get(entity, Inventory), world.get(player, Inventory)
        for number, stack in enumerate(source.slots):
            if stack is not None:
                source.slots[number] = stack.with_count(target.add(stack))
        note.text = "Your bag is full" if any(source.slots) else ""

    def stays_open(world: World) -> bool:
        near = can_act(world, player) and math.dist(world.get(player, Transform).position, start) <= LEASH
        if not (stays := near and contents(world) is not None):
            world.resource(Screens).close(screen)
        return stays

    screen = Column(
        heading(title, Button("Take all", take_all, width=60)),
        Slots(contents, on_throw=thrower(player), key="container"),
        bag(player, note),
        gap=3,
        width=WIDTH,
        visible=stays_open,
    )
    world.resource(Screens).open(screen, close_on=CLOSE_ON, on_close=lambda world: play(world, "chest_close", start))
