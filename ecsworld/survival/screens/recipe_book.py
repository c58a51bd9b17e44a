"""How near a player is to making each recipe."""

import math
from collections import Counter
from typing import NamedTuple

from ecsworld import Blocks, Entity, Items, Recipe, Recipes, Vec3, Voxels, World
from ecsworld.components import Inventory, Player, Transform

STATION_RANGE = 4
"""Blocks, along each axis."""


class Need(NamedTuple):
    title: str
    icon: str | None
    has: int
    wants: int


class Entry(NamedTuple):
    recipe: Recipe
    number: int
    """In the order that the recipes were added."""
    title: str
    needs: tuple[Need, ...]
    at_station: bool
    times: int
    """How often it can be made now, up to a stack of its output."""

    @property
    def nearness(self) -> float:
        """From 0, with nothing for it, to 1."""
        share = sum(min(need.has / need.wants, 1) for need in self.needs) / len(self.needs)
        return share if self.at_station else share * 0.6


def title_of(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").capitalize()


def is_station(world: World, station: str, block: str) -> bool:
    """Whether a recipe's station, by a short or a full name, is that block."""
    blocks = world.resource(Blocks)
    if station in (block, block.rpartition(":")[2]):
        return True
    return station in blocks and block in blocks and blocks[station].name == blocks[block].name


def stations_near(world: World, player: Entity, stations: set[str], used: str | None) -> frozenset[str]:
    """The one that the player has used counts from as far as the player reaches."""
    feet, reach = world.get(player, Transform).position, (world.try_get(player, Player) or Player()).reach

    def blocks_within(far: int) -> set[str]:
        palette = world.resource(Voxels).read(feet - Vec3(far), feet + Vec3(far, far + 1, far)).palette
        return {block.partition("[")[0] for block in palette if block is not None}

    near = blocks_within(STATION_RANGE)
    if used is not None:
        near |= {block for block in blocks_within(min(math.ceil(reach) + 1, 16)) if is_station(world, used, block)}
    return frozenset(each for each in stations if any(is_station(world, each, block) for block in near))


def held_in(inventory: Inventory) -> Counter[str]:
    held = Counter[str]()
    for stack in filter(None, inventory.slots):
        held[stack.item] += stack.count
    return held


def entries_for(world: World, inventory: Inventory, stations: frozenset[str]) -> list[Entry]:
    items, recipes, held = world.resource(Items), world.resource(Recipes), held_in(inventory)
    known: dict[str, tuple[str, str | None, set[str], int]] = {}

    def describe(name: str) -> tuple[str, str | None, set[str], int]:
        """An ingredient's title and icon, the held items that serve as it, and how many those are."""
        if name not in known:
            members = items.in_group(name) if name.startswith("#") else (name,)
            title = f"Any {title_of(name[1:]).lower()}" if name.startswith("#") else items[name].title
            owned = [member for member in members if member in held]
            known[name] = title, next(iter(owned or members), None), set(owned), sum(held[each] for each in owned)
        return known[name]

    entries = []
    for number, recipe in enumerate(recipes):
        described = [describe(name) for name in recipe.ingredients]
        serving = [owned for _, _, owned, _ in described]
        # Only where one item serves two ingredients is it worth asking how they are shared.
        shared = sum(map(len, serving)) > len(set().union(*serving))
        lacking = recipes.lacking(inventory, recipe) if shared else {}
        needs = tuple(
            Need(title, icon, wants - lacking[name] if name in lacking else has, wants)
            for (name, wants), (title, icon, _, has) in zip(recipe.ingredients.items(), described, strict=True)
        )
        output, at_station = items[recipe.output], recipe.station is None or recipe.station in stations
        times = min(max(output.max_stack // recipe.count, 1), *(need.has // need.wants for need in needs))
        entries.append(Entry(recipe, number, output.title, needs, at_station, times * at_station))
    return entries
