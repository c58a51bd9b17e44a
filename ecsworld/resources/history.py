"""What the player has built, to undo and redo."""

import math
from collections import deque

import numpy as np

from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.maths import Cell, Vec3
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.resources.block_behaviours import BlockBehaviours
from ecsworld.resources.block_ids import BlockIds
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import HEIGHT, Array
from ecsworld.voxel.steps import LOOSE, Step, natures_of
from ecsworld.voxel.store import VoxelStore

MOST_STEPS = 1000
MOST_BYTES = 32 * 2**20
MOST_COLUMNS = 128 * 128
"""Under a wider change, falling blocks are not followed."""


class History:
    """A cell that something else has changed since is left as it is, so undoing destroys no later work."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._done: deque[Step] = deque(maxlen=MOST_STEPS)
        self._undone: deque[Step] = deque()

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(len(step.packed) for steps in (self._done, self._undone) for step in steps)

    def record(self, title: str, corner: Cell, before: Array, after: Array) -> None:
        """Call it once the blocks are written. Where nothing changed, before and after may hold anything alike."""
        self._undone.clear()
        self._done.append(self._step(title, corner, before, after))
        excess = self.size - MOST_BYTES
        while excess > 0 and len(self._done) > 1:
            excess -= len(self._done.popleft().packed)

    def undo(self) -> str:
        return self._reverse(self._done, self._undone, "undo", "Undid")

    def redo(self) -> str:
        return self._reverse(self._undone, self._done, "redo", "Redid")

    def _step(self, title: str, corner: Cell, before: Array, after: Array) -> Step:
        (x, y, z), (width, height, depth) = corner, before.shape
        if width * depth <= MOST_COLUMNS:
            columns = self._read((x, 0, z), (width, HEIGHT, depth))
            if (self._natures()[columns[:, y : y + height + 1]] == LOOSE).any():
                earlier = columns.copy()
                np.copyto(earlier[:, y : y + height], before, where=before != after)
                return Step.of(title, (x, 0, z), earlier, columns, whole_columns=True)
        return Step.of(title, corner, before, after)

    def _reverse(self, source: deque[Step], target: deque[Step], verb: str, past: str) -> str:
        if not source:
            return f"Nothing to {verb}."
        step = source[-1]
        now = self._read(step.corner, step.size)
        then, left = step.reversal(now, self._natures())
        source.pop()
        if np.array_equal(now, then):
            return f"Cannot {verb} {step.title}: it has changed since."
        write_blocks(self._world, step.corner, np.where(now == then, np.uint16(UNEDITED), then))
        target.append(Step.of(step.title, step.corner, now, then, step.whole_columns))
        return f"{past} {step.title}" + (f", but for {counted(left)} that changed since." if left else ".")

    def _read(self, corner: Cell, size: tuple[int, ...]) -> Array:
        x, y, z = (first + length - 1 for first, length in zip(corner, size, strict=True))
        return self._world.resource(VoxelStore).read(corner, (x, y, z))

    def _natures(self) -> Array:
        world = self._world
        return natures_of(world.resource(BlockIds).states, world.resource(BlockBehaviours).by_name["on_tick"])


def counted(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"


def write_blocks(world: World, corner: Cell, ids: Array) -> None:
    """A player who is buried by it is lifted, as far as the top of what is written, if there is room."""
    world.resource(VoxelStore).write(corner, ids)
    layers = np.flatnonzero((ids != UNEDITED).any(axis=(0, 2)))
    top = corner[1] + int(layers.max(initial=-1)) + 1
    box = (*corner, corner[0] + ids.shape[0], top, corner[2] + ids.shape[2])
    for _, (_, transform, body) in world.query(Player, Transform, Body):
        x, y, z = transform.position
        if overlaps(standing_box((x, y, z), body.width, body.height), box):
            heights = (y, *range(math.floor(y) + 1, top + 1))
            free = next((height for height in heights if not _buried(world, body, Vec3(x, height, z))), y)
            if free != y:
                transform.position, body.velocity, body.moved = Vec3(x, free, z), Vec3(), Vec3()


def _buried(world: World, body: Body, feet: Vec3) -> bool:
    states, occupied = world.resource(BlockIds).states, standing_box(tuple(feet), body.width, body.height)
    left, bottom, near, right, top, far = map(math.floor, occupied)
    ids = world.resource(VoxelStore).read((left, bottom, near), (right, top, far))
    return any(
        overlaps(occupied, shifted(box, (left + x, bottom + y, near + z)))
        for (x, y, z), number in np.ndenumerate(ids)
        for box in states[number].collision
    )
