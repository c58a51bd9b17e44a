"""Hints that teach the first day and night."""

from ecsworld import Daytime, Input, Items, World
from ecsworld.components import Controlled, Health, Inventory
from ecsworld.survival.components import Survivor
from ecsworld.survival.definitions import built_in_loot
from ecsworld.survival.players import tell
from ecsworld.survival.tables import table

DUSK, NIGHT, DAWN = 16.0, 18.0, 6.0
"""Hours. A bed works from NIGHT, and the monsters come half an hour later."""
HURT_SHARE = 0.6
_ACTIONS = {"break": "break", "place": "place", "inventory": "survival:inventory"}
_KEY_TITLES = {"Left click": "the left button", "Right click": "the right button", "": "its key"}


def advance_hints(world: World, dt: float) -> None:
    hours, hints, items = world.resource(Daytime).hours % 24, table("hints"), world.resource(Items)
    for entity, (survivor, inventory) in world.query(Survivor, Inventory):
        if survivor.lasted_a_night:
            continue
        for number, step in enumerate(hints["steps"][survivor.hint :], survivor.hint + 1):
            if all(inventory.count(name) >= least for name, least in built_in_loot(items, step["until"]).items()):
                survivor.hint = number
        if not DAWN <= hours < NIGHT:
            survivor.saw_night = True
        elif survivor.saw_night:
            survivor.saw_night, survivor.lasted_a_night = False, survivor.hint >= hints["basics"]
            if survivor.lasted_a_night:
                tell(world, entity, hints["dawn"], 12)


def warning(world: World) -> str | None:
    for _, (survivor, _) in world.query(Survivor, Controlled):
        if not survivor.lasted_a_night and not DAWN <= (hours := world.resource(Daytime).hours % 24) < DUSK:
            return str(table("hints")["dusk" if DUSK <= hours < NIGHT else "night"])
    return None


def hint(world: World) -> str | None:
    for _, (survivor, health, _) in world.query(Survivor, Health, Controlled):
        if not survivor.lasted_a_night:
            hints = table("hints")
            step = next((step["text"] for step in hints["steps"][survivor.hint :]), "")
            text: str = hints["hurt"] if health.points <= HURT_SHARE * health.most else step
            return text.format_map(_key_titles(world, text)) if text else None
    return None


def _key_titles(world: World, text: str) -> dict[str, str]:
    keys = {word: world.resource(Input).title(action) for word, action in _ACTIONS.items() if f"{{{word}}}" in text}
    return {word: _KEY_TITLES.get(key, key) for word, key in keys.items()}
