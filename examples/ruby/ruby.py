"""Rubies for survival: an ore, a tool, a recipe and a creature. The PNGs lie beside this file."""

from ecsworld import App, Blocks, Creatures, Items, NewChunk, Recipes, Terrains, Tool
from ecsworld.components import Health, Hunter, Loot, Material, Prop, Wander


def seams(chunk: NewChunk) -> None:
    """Turns some of the deep rock into ore."""
    for x, y, z in chunk.random.integers((0, 4, 0), (15, 32, 15), size=(3, 3)):
        if chunk[x, y, z] in ("stone", "slate"):
            chunk[x : x + 2, y, z : z + 2] = "ruby_ore"


def setup(app: App) -> None:
    items = app.resource(Items)
    items.add("ruby")
    items.add("ruby_pickaxe", tool=Tool({"#rock": 20}, level=5, uses=800, damage=5), groups=["pickaxes"])

    # An iron pickaxe is of level 4.
    app.resource(Blocks).add("ruby_ore", hardness=9, tool_level=4, drops={"ruby": (1, 2)}, groups=["ores"])
    app.resource(Terrains).decorate(seams)

    app.resource(Recipes).add("ruby_pickaxe", {"ruby": 3, "stick": 2}, station="workbench")

    beetle = [
        Prop("ecsworld:skitter"),
        Material(color="#ff5060"),
        Wander(),
        Hunter(damage=3, speed=4),
        Health(10),
        Loot({"ruby": 0.5}),
    ]
    app.resource(Creatures).add("ruby_beetle", beetle, when="dark", heights=(0, 40), mode="survival", most=3)
