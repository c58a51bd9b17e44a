"""Questions that the rules ask about a player."""

import math

from ecsworld import Entity, Hud, ItemInfo, Items, Point, Sounds, Stack, Tool, Vec3, World
from ecsworld.components import Controlled, Hotbar, Inventory, Player, Transform
from ecsworld.survival.components import Survivor


def is_survivor(world: World, entity: Entity | None) -> bool:
    return entity is not None and world.try_get(entity, Survivor) is not None


def is_controlled(world: World, entity: Entity) -> bool:
    return world.try_get(entity, Controlled) is not None


def held_slot(world: World, player: Entity) -> int | None:
    """Its place in the Inventory, unless the hand is empty."""
    hotbar, inventory = world.try_get(player, Hotbar), world.try_get(player, Inventory)
    if hotbar is None or inventory is None or not 0 <= hotbar.selected < len(inventory.slots):
        return None
    return None if inventory.slots[hotbar.selected] is None else hotbar.selected


def held_stack(world: World, player: Entity) -> Stack | None:
    return None if (slot := held_slot(world, player)) is None else world.get(player, Inventory).slots[slot]


def held_item(world: World, player: Entity) -> ItemInfo | None:
    return None if (stack := held_stack(world, player)) is None else world.resource(Items).of(stack)


def held_tool(world: World, player: Entity) -> Tool | None:
    return None if (item := held_item(world, player)) is None else item.tool


def eye_of(world: World, player: Entity) -> Vec3:
    return world.get(player, Transform).position + Vec3(0, world.get(player, Player).eye_height, 0)


def gaze_of(world: World, entity: Entity) -> Vec3:
    player = world.get(entity, Player)
    yaw, pitch = math.radians(player.yaw), math.radians(player.pitch)
    return Vec3(-math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch))


def tell(world: World, player: Entity, text: str, seconds: float = 4) -> None:
    """Only the player at the keyboard has a HUD."""
    if is_controlled(world, player):
        world.resource(Hud).say(text, seconds)


def play(world: World, sound: str, position: Point) -> None:
    if (sounds := world.try_resource(Sounds)) is not None:
        sounds.play(sound, position)
