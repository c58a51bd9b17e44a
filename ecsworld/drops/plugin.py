"""The `drops` part: items that fall, merge and are picked up."""

from ecsworld.components import DroppedItem
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.drops.api import Drops
from ecsworld.drops.table import DropTable
from ecsworld.ecs.schedule import Stage
from ecsworld.health.events import Died
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.drops.merging import merge_drops
from ecsworld.systems.drops.motion import MoveDrops
from ecsworld.systems.drops.pickup import pick_up
from ecsworld.systems.drops.spawning import drop_loot, item_added, item_removed

requires = ("ecsworld.items", "ecsworld.bodies")


def setup(app: App) -> None:
    provide_all(app, Drops, DropTable)
    app.add_component(DroppedItem)
    app.on_add(DroppedItem, item_added)
    app.on_remove(DroppedItem, item_removed)
    app.on(Died, drop_loot)
    # A script may have spawned some before it added this part.
    for entity, (dropped,) in app.world.query(DroppedItem):
        item_added(app.world, entity, dropped)
    app.add_system(MoveDrops(), Stage.FIXED_UPDATE, name="drop_motion", after=physics)
    app.add_system(merge_drops, Stage.FIXED_UPDATE, name="drop_merging", after="drop_motion")
    app.add_system(pick_up, Stage.FIXED_UPDATE, name="drop_pickup", after="drop_merging")
