"""What the inventory and a chest's screen share: the player's slots, and a heading."""

import math
from collections.abc import Callable

from ecsworld import Drops, Entity, Stack, Vec3, World
from ecsworld.components import Health, Hotbar, Inventory, Player, Transform
from ecsworld.survival.components import HOTBAR_SLOTS
from ecsworld.survival.screens.meters import Meters
from ecsworld.widgets import Column, Row, Slots, Text, Widget

CLOSE_ON = "survival:inventory"
WIDTH = 234
"""Of nine slots."""
_THROW_SPEED, _THROW_LIFT, _THROW_DELAY = 5.0, 2.0, 1.5


def can_act(world: World, player: Entity) -> bool:
    health = world.try_get(player, Health)
    has_all = all(world.try_get(player, kind) is not None for kind in (Inventory, Transform))
    return has_all and (health is None or health.points > 0)


def thrower(player: Entity) -> Callable[[World, Stack], None]:
    def throw(world: World, stack: Stack) -> None:
        look = world.try_get(player, Player) or Player()
        yaw = math.radians(look.yaw)
        velocity = Vec3(-math.sin(yaw) * _THROW_SPEED, _THROW_LIFT, -math.cos(yaw) * _THROW_SPEED)
        hand = world.get(player, Transform).position + Vec3(0, look.eye_height * 0.8, 0)
        world.resource(Drops).drop(stack, hand, velocity=velocity, delay=_THROW_DELAY)

    return throw


def heading(title: str, *right: Widget) -> Widget:
    rule = Row(Column(width=24, background="accent"), Column(grow=True, background="control"), height=1, gap=0)
    return Column(Row(Text(title, size=2, wrap=False, grow=True), right), rule, Column(height=1), gap=1)


def bag(player: Entity, note: Widget | None = None) -> Widget:
    """The bag over the hotbar. It shows the hearts too, since the game goes on behind it."""
    meters, throw = Meters(), thrower(player)

    def inventory(world: World) -> Inventory | None:
        return world.try_get(player, Inventory)

    def rest(world: World) -> range:
        return range(HOTBAR_SLOTS, len((inventory(world) or Inventory(0)).slots))

    def selected(world: World) -> int | None:
        return None if (hotbar := world.try_get(player, Hotbar)) is None else hotbar.selected % HOTBAR_SLOTS

    def shown_meters(world: World) -> list[Widget]:
        meters.update(world, player)
        return [meters.bubbles, meters.hearts]

    return Column(
        Row(Text("Bag", color="muted", grow=True), note, shown_meters, height=17),
        Slots(inventory, rest, on_throw=throw),
        Column(height=1),
        Slots(inventory, range(HOTBAR_SLOTS), selected=selected, on_throw=throw),
        gap=3,
    )
