"""Turns a sapling into a tree, if it has room."""

import math
from random import Random

import numpy as np

from ecsworld.blocks.events import BlockDislodged
from ecsworld.collision.physics import Physics
from ecsworld.components import Body, DroppedItem, Transform
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.growth.boxes import cells_in
from ecsworld.growth.kinds import LEAVES, PLANT, SPACE, GrowthKinds
from ecsworld.growth.pending import GROWN, PendingGrowth
from ecsworld.growth.tree_shapes import REACH, tree_masks
from ecsworld.growth.tuning import TreeKind, tuning
from ecsworld.growth.undo import kept_for_redo
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, HEIGHT
from ecsworld.voxel.storage.store import VoxelStore

_GRAZE = 0.01


def grow_tree(world: World, sapling: Cell, kind: TreeKind) -> bool:
    """Returns whether it could. Logs take the place of air, plants and leaves, and leaves only that of air."""
    store, kinds, (x, y, z) = world.resource(VoxelStore), world.resource(GrowthKinds), sapling
    logs, crown = tree_masks(kind, Random(f"tree {world.resource(StartOptions).seed} {sapling}"))
    box = BlockBox.sized((x - REACH, y, z - REACH), logs.shape)
    if (logs | crown)[:, HEIGHT - y :].any():
        return False
    old = store.read(*box)
    flags, leaves = kinds.flags.take(old), crown & (old == AIR)
    is_free = flags & (SPACE | LEAVES) > 0
    # A wide trunk goes round a step in the ground.
    logs[:, :2] &= is_free[:, :2]
    logs[REACH, :2, REACH] = True
    if not is_free[logs].all() or is_free[crown].mean() < tuning()["saplings"]["crown_room"]:
        return False
    written = logs | leaves
    if kept_for_redo(world, box)[written].any() or _has_body(world, box, written) or _has_prop(world, box, written):
        return False
    ids = np.full(box.size, UNEDITED, np.uint16)
    ids[logs], ids[leaves] = kinds.id(kind.log), kinds.id(kind.leaves)
    crushed = {cell: store.state(cell) for cell in cells_in(box.low, logs & (old != AIR)) if cell != sapling}
    with world.resource(GrowthWatcher).ignoring():
        store.write(box.low, ids)
    pending = world.resource(PendingGrowth)
    for cell in cells_in(box.low, leaves):
        pending.leaves.put(cell, GROWN)
    for cell in cells_in(box.low, logs & (flags & PLANT > 0)):
        pending.plants.drop(cell)
    for cell, state in crushed.items():
        world.emit(BlockDislodged(cell, state.type.name, str(state)))
    return True


def _has_body(world: World, box: BlockBox, written: Array) -> bool:
    (x0, _, z0), (x1, _, z1) = box
    for _, (body, transform) in world.query(Body, Transform, without=DroppedItem):
        (x, y, z), half = transform.position, body.width / 2 - _GRAZE
        if x0 - half < x < x1 + 1 + half and z0 - half < z < z1 + 1 + half:
            low = math.floor(x - half), math.floor(y + _GRAZE), math.floor(z - half)
            high = math.floor(x + half), math.floor(y + body.height - _GRAZE), math.floor(z + half)
            if (part := box.overlap(BlockBox(low, high))) is not None and written[part.within(box)].any():
                return True
    return False


def _has_prop(world: World, box: BlockBox, written: Array) -> bool:
    """Solid props and rigid bodies."""
    if (physics := world.try_resource(Physics)) is None:
        return False

    def any_near(middle: Array, radius: float) -> bool:
        return any(world.try_get(entity, Body) is None for entity in physics.overlap(middle.tolist(), radius))

    if not any_near(np.add(box.low, np.divide(box.size, 2)), math.hypot(*box.size) / 2):
        return False
    return any(any_near(middle, 0.5 - _GRAZE) for middle in np.argwhere(written) + box.low + 0.5)
