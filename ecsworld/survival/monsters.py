"""Defines the creatures of the dark, from content/monsters.toml."""

from functools import partial

from ecsworld import App, Creatures
from ecsworld.components import Body, Health, Hunter, Loot, Prop, Wander
from ecsworld.survival.tables import table


def add_monsters(app: App) -> None:
    if (creatures := app.world.try_resource(Creatures)) is not None:
        for name, row in table("monsters").items():
            creatures.add(name, partial(_components, name), when="dark", mode="survival", voice=name, **row["spawn"])


def _components(name: str) -> list[object]:
    row = table("monsters")[name]
    return [
        Prop(f"ecsworld:{name}"),
        Body(width=row["size"][0], height=row["size"][1]),
        Health(row["health"]),
        Loot(row["loot"]),
        Hunter(**row["hunter"]),
        Wander(**row["wander"]),
    ]
