"""What the player has built, to undo and redo."""

import math
import zlib
from collections import deque
from dataclasses import dataclass

import numpy as np

from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.maths import Cell, Vec3
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.resources.block_ids import BlockIds
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import Array
from ecsworld.voxel.store import VoxelStore

MOST_STEPS = 1000
MOST_BYTES = 32 * 2**20


@dataclass(frozen=True, slots=True)
class Step:
    """A box before and after one action. It holds ids, which keep their meaning as plugins come and go."""

    title: str
    corner: Cell
    size: tuple[int, ...]
    packed: bytes

    @staticmethod
    def of(title: str, corner: Cell, before: Array, after: Array) -> "Step":
        both = np.where(before == after, np.uint16(UNEDITED), np.stack([before, after]))
        return Step(title, corner, before.shape, zlib.compress(both.astype(np.uint16, copy=False).tobytes(), 1))

    def unpacked(self) -> Array:
        """Before and after. Both are UNEDITED where the action changed nothing."""
        return np.frombuffer(zlib.decompress(self.packed), np.uint16).reshape(2, *self.size)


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
        self._undone.clear()
        self._done.append(Step.of(title, corner, before, after))
        excess = self.size - MOST_BYTES
        while excess > 0 and len(self._done) > 1:
            excess -= len(self._done.popleft().packed)

    def undo(self) -> str:
        return self._reverse(self._done, self._undone, "undo", "Undid")

    def redo(self) -> str:
        return self._reverse(self._undone, self._done, "redo", "Redid")

    def _reverse(self, source: deque[Step], target: deque[Step], verb: str, past: str) -> str:
        if not source:
            return f"Nothing to {verb}."
        step, world = source[-1], self._world
        before, after = step.unpacked()
        x, y, z = (first + length - 1 for first, length in zip(step.corner, step.size, strict=True))
        now = world.resource(VoxelStore).read(step.corner, (x, y, z))
        # Water running into a hole, or out of it, is nobody's work.
        open_space = np.zeros(UNEDITED + 1, bool)
        states = world.resource(BlockIds).states
        open_space[: len(states)] = [state.type.shape in ("empty", "liquid") for state in states]
        intact = (now == after) | (open_space[now] & open_space[after])
        write_blocks(world, step.corner, np.where(intact, before, np.uint16(UNEDITED)))
        source.pop()
        if not intact.any():
            return f"Cannot {verb} {step.title}: it has changed since."
        target.append(Step.of(step.title, step.corner, np.where(intact, after, now), np.where(intact, before, now)))
        left = int(((after != UNEDITED) & ~intact & (now != before)).sum())
        return f"{past} {step.title}" + (f", but for {counted(left)} that changed since." if left else ".")


def counted(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"


def write_blocks(world: World, corner: Cell, ids: Array) -> None:
    """A player who is buried by it is lifted, as far as the top of the box, if there is room."""
    world.resource(VoxelStore).write(corner, ids)
    box = (*corner, *(first + length for first, length in zip(corner, ids.shape, strict=True)))
    for _, (_, transform, body) in world.query(Player, Transform, Body):
        x, y, z = transform.position
        if overlaps(standing_box((x, y, z), body.width, body.height), box):
            heights = (y, *range(math.floor(y) + 1, box[4] + 1))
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
