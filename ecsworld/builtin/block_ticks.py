"""Blocks that act and hold data: ticks, their entities, flowing water and falling sand."""

from ecsworld.app import App
from ecsworld.components import AtBlock
from ecsworld.ecs.schedule import Stage
from ecsworld.events import Saving, Started
from ecsworld.resources.block_entities import BlockEntities, BlockIndex
from ecsworld.resources.block_ticks import BlockTicks, Causes, Disturbances, TickQueue
from ecsworld.resources.blocks import Blocks
from ecsworld.resources.providing import provide_all
from ecsworld.resources.supports import Supports
from ecsworld.systems.block_entities import block_entities, despawn_before_saving, forget_entity, index_entity
from ecsworld.systems.block_ticks import BlockTicker
from ecsworld.systems.falling import fall, loosen
from ecsworld.systems.flowing import Liquid

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.add_resource(TickQueue(), saved=True)
    provide_all(app, Causes, BlockTicks, Disturbances, Supports)
    # They must be watching before any plugin writes a block.
    app.on(Started, lambda world, _: (world.resource(Disturbances), world.resource(Supports)))
    app.add_system(BlockTicker(), Stage.FIXED_UPDATE, name="block_ticks")

    provide_all(app, BlockIndex, BlockEntities)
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
