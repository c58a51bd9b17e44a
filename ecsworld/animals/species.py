"""Defines the built-in animals, from assets/animals.toml."""

import functools
import tomllib
from typing import Any

from ecsworld.components import Body, Health, Loot, Prop, Wander
from ecsworld.creatures.api import Creatures
from ecsworld.ecs.world import World
from ecsworld.items.api import Items
from ecsworld.paths import ASSETS
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.voxel.block_types.definitions import YIELDING

_COMPONENT_KEYS = ("size", "speed", "health", "loot")
_RADIUS = 6


def add_animals(world: World) -> None:
    creatures = world.resource(Creatures)
    for name, row in _table().items():
        options = {key: value for key, value in row.items() if key not in _COMPONENT_KEYS}
        creatures.add(name, functools.partial(_components, world, name), run_if=_scene_allows, **options)


@functools.cache
def _table() -> dict[str, dict[str, Any]]:
    return tomllib.loads((ASSETS / "animals.toml").read_text(encoding="utf-8"))


def _components(world: World, name: str) -> list[object]:
    row, items = _table()[name], world.try_resource(Items)
    return [
        Prop(f"ecsworld:{name}"),
        Body(width=row["size"][0], height=row["size"][1]),
        Wander(radius=_RADIUS, speed=row["speed"], rests=("Idle", "Graze")),
        Health(row["health"]),
        Loot({} if items is None else _loot(items, row["loot"])),
    ]


def _loot(items: Items, table: dict[str, Any]) -> dict[str, Any]:
    """By keys, which no plugin can take. Meat is an item only with the part `survival`."""
    named = {YIELDING + name if YIELDING + name in items else name: amount for name, amount in table.items()}
    return {name: amount for name, amount in named.items() if name in items}


def _scene_allows(world: World) -> bool:
    opened = world.try_resource(OpenScene)
    return opened is None or opened.scene is None or opened.scene.world.animals
