"""Hints that teach the first day and night."""

from ecsworld import Daytime, Input, Items, World
from ecsworld.components import Controlled, Inventory
from ecsworld.survival.components import Survivor
from ecsworld.survival.definitions import built_in_loot
from ecsworld.survival.players import tell
from ecsworld.survival.tables import table

DUSK, NIGHT, DAWN = 16.5, 19.0, 6.0
_ACTIONS = {"break": "break", "place": "place", "inventory": "survival:inventory"}
_KEY_TITLES = {"mouse_left": "the left button", "mouse_right": "the right button"}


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
            survivor.lasted_a_night = True
            tell(world, entity, hints["dawn"], 12)


def hint(world: World) -> str | None:
    for _, (survivor, _) in world.query(Survivor, Controlled):
        if not survivor.lasted_a_night:
            hours, hints = world.resource(Daytime).hours % 24, table("hints")
            warning = None if DAWN <= hours < DUSK else hints["dusk" if DUSK <= hours < NIGHT else "night"]
            lines = [warning, *(step["text"] for step in hints["steps"][survivor.hint :][:1])]
            return "\n".join(filter(None, lines)).format_map(_key_titles(world)) or None
    return None


def _key_titles(world: World) -> dict[str, str]:
    keys = {word: next(iter(world.resource(Input).keys(action)), "its key") for word, action in _ACTIONS.items()}
    return {word: _KEY_TITLES.get(key, key.replace("_", " ").capitalize()) for word, key in keys.items()}
