"""Blocks that act and hold data: ticks, their entities, flowing water and falling sand."""

from ecsworld.block_ticks.block_entities import BlockEntities, BlockEntityIndex
from ecsworld.block_ticks.supports import SupportChecker
from ecsworld.block_ticks.ticks import BlockTicks, BlockUpdates, EditCauses, TickQueue
from ecsworld.blocks.api import Blocks
from ecsworld.components import AtBlock
from ecsworld.core.app import App
from ecsworld.core.events import Saving, Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.block_ticks.block_entities import (
    block_entities,
    despawn_before_saving,
    forget_entity,
    index_entity,
)
from ecsworld.systems.block_ticks.block_ticks import BlockTicker
from ecsworld.systems.block_ticks.falling import fall, loosen
from ecsworld.systems.block_ticks.flowing import Liquid

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.add_resource(TickQueue(), saved=True)
    provide_all(app, EditCauses, BlockTicks, BlockUpdates, SupportChecker)
    # They must be watching before any plugin writes a block.
    app.on(Started, lambda world, _: (world.resource(BlockUpdates), world.resource(SupportChecker)))
    app.add_system(BlockTicker(), Stage.FIXED_UPDATE, name="block_ticks")

    provide_all(app, BlockEntityIndex, BlockEntities)
    app.add_component(AtBlock)
    app.on_add(AtBlock, index_entity)
    app.on_remove(AtBlock, forget_entity)
    # After gameplay, paused or not.
    app.add_system(block_entities, Stage.TRANSFORM)
    app.on(Saving, despawn_before_saving)

    blocks = app.resource(Blocks)
    water, lava = Liquid("water", 0.2, 1, renews=True), Liquid("lava", 1.0, 2, quenched_by="water")
    blocks.extend("water", on_change=water.wake, on_tick=water.flow)
    blocks.extend("lava", on_change=lava.wake, on_tick=lava.flow)
    for name in ("sand", "gravel"):
        blocks.extend(name, on_change=loosen, on_tick=fall)
