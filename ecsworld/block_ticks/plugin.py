"""The block_ticks part: scheduled ticks, block updates, block entities, flowing liquids and falling sand."""

from functools import partial

from ecsworld.block_ticks.block_entities import BlockEntities, BlockEntityIndex
from ecsworld.block_ticks.block_updates import BlockUpdates
from ecsworld.block_ticks.liquids import LAVA, SEA_PLANTS, WATER
from ecsworld.block_ticks.supports import SupportChecker
from ecsworld.block_ticks.ticks import BlockTicks, EditCauses, TickQueue
from ecsworld.blocks.api import Blocks
from ecsworld.components import AtBlock, Sign
from ecsworld.core.app import App
from ecsworld.core.events import Saving, Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.block_ticks.block_entities import (
    block_entities,
    despawn_before_saving,
    index_entity,
    unindex_entity,
)
from ecsworld.systems.block_ticks.block_ticks import BlockTicker, shelve_before_saving
from ecsworld.systems.block_ticks.falling import fall, schedule_fall
from ecsworld.systems.block_ticks.flowing import flow, schedule_flow

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.add_resource(TickQueue(), saved=True)
    provide_all(app, EditCauses, BlockTicks, BlockUpdates, SupportChecker)
    # They must be watching before any plugin writes a block.
    app.on(Started, lambda world, _: (world.resource(BlockUpdates), world.resource(SupportChecker)))
    app.add_system(BlockTicker(), Stage.FIXED_UPDATE, name="block_ticks")
    app.on(Saving, shelve_before_saving)

    provide_all(app, BlockEntityIndex, BlockEntities)
    app.add_component(AtBlock)
    app.add_component(Sign)
    app.on_add(AtBlock, index_entity)
    app.on_remove(AtBlock, unindex_entity)
    # After gameplay, paused or not.
    app.add_system(block_entities, Stage.TRANSFORM)
    app.on(Saving, despawn_before_saving)

    blocks = app.resource(Blocks)
    for name, liquid in (("water", WATER), ("lava", LAVA), *((plant.key, WATER) for plant in SEA_PLANTS)):
        blocks.extend(name, on_change=partial(schedule_flow, liquid), on_tick=partial(flow, liquid))
    for name in ("sand", "gravel"):
        blocks.extend(name, on_change=schedule_fall, on_tick=fall)
