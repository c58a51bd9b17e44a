"""Defines the creatures of the dark, from content/monsters.toml."""

from functools import partial

from ecsworld import App, Creatures, Items
from ecsworld.components import Body, Health, Hunter, Loot, Prop, Wander
from ecsworld.survival.definitions import built_in_loot
from ecsworld.survival.tables import table


def add_monsters(app: App) -> None:
    if (creatures := app.world.try_resource(Creatures)) is not None:
        for name, row in table("monsters").items():
            creatures.add(
                name,
                partial(_components, app.resource(Items), name),
                when="dark",
                mode="survival",
                voice=name,
                **row["spawn"],
            )


def _components(items: Items, name: str) -> list[object]:
    row = table("monsters")[name]
    return [
        Prop(f"ecsworld:{name}"),
        Body(width=row["size"][0], height=row["size"][1]),
        Health(row["health"]),
        Loot(built_in_loot(items, row["loot"])),
        Hunter(**row["hunter"]),
        Wander(**row["wander"]),
    ]
