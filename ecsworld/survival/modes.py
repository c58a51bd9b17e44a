"""Turns players into survivors and back, as the mode says."""

from typing import Literal

from ecsworld import Entity, GameMode, Hud, World
from ecsworld.components import Health, Holding, Hotbar, Intent, Inventory, Player
from ecsworld.survival.components import FULL_HEALTH, HOTBAR_SLOTS, CreativePlayer, Exertion, Survivor


def in_survival(world: World) -> bool:
    return world.resource(GameMode).name == "survival"


def mode(world: World, name: Literal["creative", "survival"] | None = None) -> str:
    """Shows or sets the mode.

    In survival you dig for what you build with, and can be hurt. Your things and your creative hotbar are kept.
    """
    game_mode = world.resource(GameMode)
    game_mode.name = name or game_mode.name
    follow_mode(world)
    return f"The mode is {game_mode.name}."


def follow_mode(world: World) -> None:
    if in_survival(world):
        for entity, (player, _, _) in world.query(Player, Intent, Inventory, without=Survivor):
            _enter(world, entity, player)
    else:
        for entity, (survivor,) in world.query(Survivor):
            _leave(world, entity, survivor.before)


def survivor_added(world: World, entity: Entity, _: Survivor) -> None:
    world.add(entity, Exertion())
    world.resource(Hud).hide("hotbar")


def _enter(world: World, entity: Entity, player: Player) -> None:
    hotbar, had_health = world.try_get(entity, Hotbar), world.try_get(entity, Health) is not None
    before = CreativePlayer(list(hotbar.slots) if hotbar else [], player.may_fly, player.builder, had_health)
    player.may_fly = player.flying = player.noclip = player.builder = False
    if hotbar is not None:
        hotbar.slots, hotbar.selected = ["air"] * HOTBAR_SLOTS, hotbar.selected % HOTBAR_SLOTS
    world.add(entity, Survivor(before), *([] if had_health else [Health(FULL_HEALTH)]))


def _leave(world: World, entity: Entity, before: CreativePlayer) -> None:
    for kind in (Survivor, Exertion, Holding, *([] if before.had_health else [Health])):
        world.remove(entity, kind)
    if (player := world.try_get(entity, Player)) is not None:
        player.may_fly, player.builder = before.may_fly, before.builder
    if (hotbar := world.try_get(entity, Hotbar)) is not None:
        hotbar.slots = before.hotbar
    world.resource(Hud).show("hotbar")
