"""What growth needs to know of the undo history."""

from typing import Literal

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.growth.boxes import index_in
from ecsworld.history.boxes import BlockBox
from ecsworld.history.changes import BoxChange
from ecsworld.history.history import History
from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import chunks_touching
from ecsworld.voxel.storage.store import VoxelStore


def reversal(world: World) -> Literal["undo", "redo"] | None:
    """What the write in progress is part of."""
    history = world.try_resource(History)
    if history is None or (step := history.reversing) is None:
        return None
    return "redo" if step.number == world.resource(VoxelStore).cause else "undo"


def kept_for_redo(world: World, box: BlockBox, but_for: int = UNEDITED) -> Array:
    """The cells where a redo would write any block but that one. It skips what has changed, so growth waits there."""
    mask, history, keys = np.zeros(box.size, bool), world.try_resource(History), list(chunks_touching(*box))
    for step in () if history is None else history.undone:
        for change in step.changes if any(key in step.written for key in keys) else ():
            if not isinstance(change, BoxChange):
                for cell in filter(box.holds, change.cells):
                    mask[index_in(box, cell)] |= change.cells[cell][0] != but_for
            elif (part := box.overlap(change.box)) is not None:
                ids = change.unpacked()[0][part.within(change.box)]
                mask[part.within(box)] |= (ids != UNEDITED) & (ids != but_for)
    return mask
