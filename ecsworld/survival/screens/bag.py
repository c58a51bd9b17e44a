"""What the inventory and a chest's screen share: the player's slots, and a heading."""

from collections.abc import Callable

from ecsworld import Entity, Stack, World
from ecsworld.components import Health, Hotbar, Inventory, Transform
from ecsworld.survival.belongings import throw
from ecsworld.survival.components import HOTBAR_SLOTS
from ecsworld.survival.screens.meters import Meters
from ecsworld.widgets import Column, Row, Slots, Text, Widget

CLOSE_ON = "survival:inventory"
WIDTH = 234
"""Of nine slots."""


def can_act(world: World, player: Entity) -> bool:
    health = world.try_get(player, Health)
    has_all = all(world.try_get(player, kind) is not None for kind in (Inventory, Transform))
    return has_all and (health is None or health.points > 0)


def thrower(player: Entity) -> Callable[[World, Stack], None]:
    return lambda world, stack: throw(world, player, stack)


def heading(title: str, *right: Widget) -> Widget:
    rule = Row(Column(width=24, background="accent"), Column(grow=True, background="control"), height=1, gap=0)
    return Column(Row(Text(title, size=2, wrap=False, grow=True), right), rule, Column(height=1), gap=1)


def bag(player: Entity, note: Widget | None = None) -> Widget:
    """The bag over the hotbar. It shows the hearts too, since the game goes on behind it."""
    meters, on_throw = Meters(), thrower(player)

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
        Slots(inventory, rest, on_throw=on_throw),
        Column(height=1),
        Slots(inventory, range(HOTBAR_SLOTS), selected=selected, on_throw=on_throw),
        gap=3,
    )
