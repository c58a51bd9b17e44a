"""Warns of misspelt names. What they name may be added later, so this waits until the plugins are set up."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from ecsworld.blocks.api import Blocks
from ecsworld.blocks.traits import BlockTraits
from ecsworld.components import DroppedItem, Inventory, Loot
from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.items.api import Items
from ecsworld.items.recipes import Recipes

_HOLDERS = (Inventory, Loot, DroppedItem)


def check_spelling(world: World, _: object) -> None:
    items, traits = world.resource(Items), world.try_resource(BlockTraits)
    problems = [*_misspelt_groups(items), *_unknown_stations(world)]
    for block, loot in traits.drops() if traits else ():
        problems += [f"The drops of the block {block!r}: {error}" for error in _unknown(items, loot)]
    for kind in _HOLDERS:
        names = {name for _, (holder,) in world.query(kind) for name in _names_in(holder)}
        problems += [f"An entity's {kind.__name__}: {error}" for error in _unknown(items, sorted(names))]
    for problem in problems:
        world.resource(Faults).show_warning(problem)


def unknown_items_in(items: Items, component: object) -> list[str]:
    """A message for each."""
    return list(_unknown(items, dict.fromkeys(_names_in(component))))


def _names_in(component: object) -> list[str]:
    if isinstance(component, Inventory):
        return [stack.item for stack in component.slots if stack]
    if isinstance(component, DroppedItem):
        return [component.stack.item]
    return list(component.items) if isinstance(component, Loot) else []


def _unknown(known: Items | Blocks, names: Iterable[str]) -> Iterator[str]:
    # A full name may be that of a plugin which is not there.
    for name in (name for name in names if ":" not in name):
        try:
            known[name]
        except BadValueError as error:
            yield str(error)


def _misspelt_groups(items: Items) -> Iterator[str]:
    """An empty group may be one that another plugin fills, so only a near miss counts."""
    mentions, items.mentions = items.mentions, []
    groups = items.groups() if mentions else set()
    for who, group in mentions:
        if group not in groups and (near := get_close_matches(group, groups, n=1, cutoff=0.85)):
            yield f"{who}: Nothing is in the group {group!r}. Did you mean {near[0]!r}?"


def _unknown_stations(world: World) -> Iterator[str]:
    recipes, blocks = world.resource(Recipes), world.try_resource(Blocks)
    stations, recipes.stations = recipes.stations, []
    if blocks is not None:
        for who, station in stations:
            yield from (f"{who} needs a station: {error}" for error in _unknown(blocks, [station]))
