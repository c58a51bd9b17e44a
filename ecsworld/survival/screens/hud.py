"""The hotbar, hearts and bubbles. They are low enough to lie under the messages."""

import functools
import math

from ecsworld import Entity, GameMode, Items, Screens, Time, World
from ecsworld.components import Controlled, Hotbar, Inventory
from ecsworld.survival.components import HOTBAR_SLOTS
from ecsworld.survival.screens.meters import Meters
from ecsworld.widgets import Column, Row, Slots, Text, Widget

TITLE_SECONDS = 2.5
_TOP_HEIGHT, _WIDTH = 15, 236


class _Hotbar:
    def __init__(self) -> None:
        self._meters, self._text = Meters(), Text(wrap=False)
        self._slots = Slots(None, range(HOTBAR_SLOTS))
        self._title = Row(Column(width=1), self._text, Column(width=1), gap=2, padding=1, background="hud")
        right = Row(self._title, self._meters.bubbles, align="right", grow=True)
        top = Row(self._meters.hearts, right, height=_TOP_HEIGHT)
        self._root = Column(top, Column(self._slots, padding=1, background="hud"), gap=1, width=_WIDTH)
        self._held: object = None
        self._changed_at = -math.inf

    def update(self, world: World, player: Entity) -> Widget:
        inventory, hotbar = world.try_get(player, Inventory), world.try_get(player, Hotbar)
        selected, now = 0 if hotbar is None else hotbar.selected % HOTBAR_SLOTS, world.resource(Time).elapsed
        stack = inventory.slots[selected] if inventory is not None and selected < len(inventory.slots) else None
        if (held := (selected, stack and stack.item)) != self._held:
            self._held, self._changed_at = held, now if stack else -math.inf
            self._text.text = world.resource(Items).of(stack).title if stack else ""
        self._meters.update(world, player)
        self._slots.inventory, self._slots.selected = inventory, selected
        # They share a place, and breath matters more.
        self._title.visible = 0 <= now - self._changed_at < TITLE_SECONDS and not self._meters.bubbles.visible
        return self._root


def survival_hud() -> Widget:
    """For Hud.add(..., anchor="bottom", panel=False). Its widgets are made when it first shows."""
    hotbar = functools.cache(_Hotbar)

    def shows(world: World) -> bool:
        return world.resource(GameMode).name == "survival" and world.resource(Screens).top is None

    def content(world: World) -> Widget | None:
        players = world.query(Controlled)
        return hotbar().update(world, players[-1][0]) if players else None

    return Column(content, visible=shows)
