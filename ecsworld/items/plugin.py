"""The `items` part: Items, Inventory and Recipes. It needs no voxels, but with them every block is an item."""

from ecsworld.components import Intent, Inventory, Loot
from ecsworld.core.app import App
from ecsworld.core.events import PluginAdded, StartFinished
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.items.api import Items
from ecsworld.items.recipes import Recipes
from ecsworld.items.spelling import check_spelling
from ecsworld.systems.items.inventories import RenameItems, give_inventory, inventory_added


def setup(app: App) -> None:
    provide_all(app, Items, Recipes)
    app.add_component(Inventory)
    app.add_component(Loot)
    app.on_add(Inventory, inventory_added)
    app.on_add(Intent, give_inventory)
    app.add_system(RenameItems(), Stage.INPUT, name="item_renaming")
    app.on(StartFinished, check_spelling)
    app.on(PluginAdded, check_spelling)
