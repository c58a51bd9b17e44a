"""Adds the items, tools and recipes of content/, and says what digging each block takes and gives."""

from collections.abc import Mapping
from typing import Any

from ecsworld import App, Blocks, Items, Recipes, Tool
from ecsworld.survival.tables import BUILT_IN, rows, table


def add_content(app: App) -> None:
    items, blocks, recipes = app.resource(Items), app.resource(Blocks), app.resource(Recipes)
    for name, keys in table("items").items():
        items.add(name, name, **{key: value for key, value in keys.items() if key != "leaves"})
    _add_tools(items)
    for row in rows("digging"):
        drops = built_in_loot(items, row["drops"]) if "drops" in row else None
        keys = {key: value for key, value in row.items() if key not in ("block", "drops")}
        blocks.extend(row["block"], drops=drops, **keys)
    for row in rows("recipes"):
        recipes.add(row["make"], row["from"], row.get("count", 1), row.get("at"))


def built_in_loot(items: Items, loot: Mapping[str, Any]) -> dict[str, Any]:
    """With names that no plugin can take."""
    return {BUILT_IN + name if BUILT_IN + name in items else name: amount for name, amount in loot.items()}


def _add_tools(items: Items) -> None:
    tools = table("tools")
    for material, grade in tools["materials"].items():
        for kind, shape in tools["kinds"].items():
            speeds = dict.fromkeys(shape["digs"], grade["speed"])
            tool = Tool(speeds, level=grade["level"], uses=grade["uses"], damage=shape["damage"] + grade["damage"])
            items.add(f"{material}_{kind}", f"{material}_{kind}", tool=tool, groups=[f"{kind}s"])
    items.add("hoe", "hoe", tool=Tool(**tools["hoe"]), groups=["hoes"])
