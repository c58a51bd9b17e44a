"""A survivor with no health leaves a grave, and wakes at home."""

from ecsworld import Died, Time, World, send_home
from ecsworld.components import Body, Controlled, Health, Home, Inventory, Player, Transform
from ecsworld.survival.components import FULL_BREATH, Survivor
from ecsworld.survival.graves import bury
from ecsworld.survival.players import play, tell

BANNER_SECONDS = 4.0
_OBITUARIES = {"fall": "You fell too far", "lava": "You burned in lava", "drowning": "You drowned"}


def note_cause(world: World, event: Died) -> None:
    if (survivor := world.try_get(event.entity, Survivor)) is not None:
        survivor.killed_by = event.cause


def respawn(world: World, dt: float) -> None:
    """A system and not a handler, so that every handler of Died finds the player where it fell."""
    for entity, (survivor, health, inventory, transform, _, _) in world.query(
        Survivor, Health, Inventory, Transform, Player, Body
    ):
        if health.points > 0:
            continue
        grave = bury(world, inventory, transform.position)
        send_home(world, entity)
        health.points, survivor.breath, survivor.woke_at = health.most, FULL_BREATH, world.resource(Time).elapsed
        play(world, "die", transform.position)
        where = "at the start" if world.try_get(entity, Home) is None else "at home"
        things = "" if grave is None else " Your things wait at {}, {}, {}, which the map marks.".format(*grave)
        tell(world, entity, f"You wake {where}.{things}", 15)


def obituary(world: World) -> str | None:
    for _, (survivor, _) in world.query(Survivor, Controlled):
        if world.resource(Time).elapsed - survivor.woke_at < BANNER_SECONDS:
            return _OBITUARIES.get(survivor.killed_by, "You died")
    return None
