"""Where a dead player's things wait."""

import numpy as np

from ecsworld import BlockEntities, Blocks, Cell, Entity, Vec3, Voxels, World
from ecsworld.components import Inventory, Label, MapMarker
from ecsworld.survival.harvest import drop_at
from ecsworld.survival.tables import BUILT_IN

GRAVE = BUILT_IN + "grave"
SEARCH_RADIUS = 8
_TOP = 255


def bury(world: World, inventory: Inventory, feet: Vec3) -> Cell | None:
    """Moves all of an inventory to a new grave near those feet. With nothing to keep, there is none."""
    if not any(inventory.slots):
        return None
    stacks, inventory.slots = inventory.slots, []
    near = int(feet.x // 1), min(max(int((feet.y + 0.01) // 1), 1), _TOP), int(feet.z // 1)
    if (cell := _free_cell(world, near)) is None:
        drop_at(world, near, list(filter(None, stacks)))
        return near
    world.resource(Voxels).set(cell, GRAVE)
    # The label is for the dark, in which a grave is hard to see.
    world.resource(BlockEntities).at(cell, Inventory(len(stacks), slots=stacks), MapMarker("Grave"), Label("Grave"))
    return cell


def reclaim(world: World, player: Entity, cell: Cell) -> bool:
    """Gives a player what is in a grave, in the slots that it came from. Returns whether all of it fitted."""
    grave = world.resource(BlockEntities).find(cell)
    kept = [] if grave is None or (held := world.try_get(grave, Inventory)) is None else held.slots
    bag = world.get(player, Inventory)
    for slot, stack in enumerate(kept[: len(bag.slots)]):
        if bag.slots[slot] is None:
            bag.slots[slot], kept[slot] = stack, None
    kept[:] = [stack and stack.with_count(bag.add(stack)) for stack in kept]
    if not any(kept):
        world.resource(Voxels).set(cell, "air")
    return not any(kept)


def _free_cell(world: World, near: Cell) -> Cell | None:
    """The nearest cell of air or water, by choice a dry one on the ground, and away from lava."""
    (x, y, z), blocks = near, world.resource(Blocks)
    low = x - SEARCH_RADIUS, max(y - SEARCH_RADIUS, 0), z - SEARCH_RADIUS
    region = world.resource(Voxels).read(low, (x + SEARCH_RADIUS, min(y + SEARCH_RADIUS, _TOP), z + SEARCH_RADIUS))
    solid = np.array([name is not None and blocks[name].solid for name in region.palette])[region.cells]
    wet, lava = region.mask("water"), region.mask("lava")
    by_lava = np.any([np.roll(lava, step, axis) for axis in range(3) for step in (-1, 1)], axis=0)
    penalty = 4 * ~np.roll(solid, 1, axis=1) + 3 * wet + 8 * by_lava
    cost = np.where(region.mask("air") | wet, region.distance(Vec3(*near) + 0.5) + penalty, np.inf)
    if np.isinf(cost.min()):
        return None
    i, j, k = map(int, np.unravel_index(cost.argmin(), cost.shape))
    return low[0] + i, low[1] + j, low[2] + k
