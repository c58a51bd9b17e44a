"""The `growth` part."""

from ecsworld.components import Chunk
from ecsworld.core.app import App
from ecsworld.core.events import Saving, Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.growth.kinds import GrowthKinds
from ecsworld.growth.pending import PendingGrowth, SavedGrowth
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.systems.growth.growth import VillageCrops, growth, pack_before_saving, resume_chunk

requires = ("ecsworld.block_ticks",)


def setup(app: App) -> None:
    app.add_resource(SavedGrowth(), saved=True)
    provide_all(app, GrowthKinds, PendingGrowth, GrowthWatcher)
    # It must be watching before any plugin writes a block.
    app.on(Started, lambda world, _: world.resource(GrowthWatcher))
    app.on_add(Chunk, resume_chunk)
    app.add_system(growth, Stage.UPDATE)
    app.add_system(VillageCrops(), Stage.UPDATE, name="village_crops")
    app.on(Saving, pack_before_saving)
