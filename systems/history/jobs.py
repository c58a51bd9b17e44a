"""Advances large edits, and sees that none is left half done."""

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_orphans
from ecsworld.blocks.events import BlockAboutToBeUsed, BlockEdit
from ecsworld.core.autosave_hold import AutosaveHold
from ecsworld.core.events import Closing, PluginLeaving, Saving
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.jobs import EditJobs


def edit_jobs(world: World, dt: float) -> None:
    jobs = world.resource(EditJobs)
    if jobs.busy and world.resource(AutosaveHold).last_frame != world.resource(Time).frame:
        jobs.advance(dt)


def finish_jobs(world: World, _: Closing | PluginLeaving) -> None:
    """A job may hold a plugin's data, or need its terrain."""
    world.resource(EditJobs).finish()


def finish_before_saving(world: World, event: Saving) -> None:
    if not event.is_autosave and (jobs := world.resource(EditJobs)).busy:
        jobs.finish()
        if world.try_resource(BlockEntityIndex) is not None:
            despawn_orphans(world)


def protect_edited_boxes(world: World, edit: BlockEdit | BlockAboutToBeUsed) -> None:
    """What a player built or stowed there would be written over, or left behind by a move."""
    if world.resource(EditJobs).is_editing(BlockBox(edit.position, edit.position)):
        edit.cancel()
