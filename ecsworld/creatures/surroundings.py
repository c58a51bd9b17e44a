"""What creatures ask of the blocks. It reads only loaded chunks, and lights none on the main thread."""

import math
from concurrent.futures import Future
from functools import partial
from operator import is_

from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.ids import BlockIds
from ecsworld.core.workers import MESH, Workers
from ecsworld.maths import Cell, Vec3
from ecsworld.physics.rays import cells_along, intersect_box
from ecsworld.physics.sweep import shifted
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, MAX_LIGHT, SIZE, Key
from ecsworld.voxel.meshing.builder import build_light
from ecsworld.voxel.storage.store import VoxelStore

SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


class Surroundings:
    def __init__(self, store: VoxelStore, ids: BlockIds, chunks: ChunkMap, workers: Workers) -> None:
        self._store, self._ids, self._chunks, self._workers = store, ids, chunks, workers
        self._lighting: tuple[Key, list[object], Future[ChunkColumn]] | None = None

    def is_simulated(self, x: float, z: float) -> bool:
        key = math.floor(x) >> 4, math.floor(z) >> 4
        return key in self._chunks.wanted and key in self._store.loaded

    def state(self, x: int, y: int, z: int) -> BlockState | None:
        """None where it is not loaded."""
        block = self._store.loaded_block(x, y, z)
        return None if block is None else self._ids.states[block]

    def is_open(self, x: int, y: int, z: int) -> bool:
        """Whether a cell is loaded, dry, and has nothing to collide with."""
        block = self._store.loaded_block(x, y, z)
        if not block:
            return block is not None
        state = self._ids.states[block]
        return not state.collision and not state.type.liquid

    def is_floor(self, x: int, y: int, z: int) -> bool:
        state = self.state(x, y, z)
        return state is not None and state.type.shape == "cube" and bool(state.collision) and not state.type.tree

    def surface(self, x: int, z: int) -> int | None:
        """The height of the cell above the top block of a loaded column, under any tree. None if that is no floor."""
        column, states = self._store.loaded[x >> 4, z >> 4], self._ids.states
        for section in reversed((column.table != ~AIR).nonzero()[0].tolist()):
            for y in reversed(range(section * SIZE, (section + 1) * SIZE)):
                if (block := column.at(x, y, z)) and not (states[block].type.tree or self.is_open(x, y, z)):
                    return y + 1 if self.is_floor(x, y, z) else None
        return None

    def floors(self, x: int, z: int, low: int, high: int) -> list[int]:
        """The heights, from low to high, of a column's open cells that are on a floor."""
        heights = range(max(low, 1), min(high, HEIGHT) + 1)
        return [y for y in heights if self.is_open(x, y, z) and self.is_floor(x, y - 1, z)]

    def has_room(self, cell: Cell, width: float, height: float) -> bool:
        x, y, z = cell
        reach = range(-math.ceil(width / 2 - 0.5), math.ceil(width / 2 - 0.5) + 1)
        ups = range(max(math.ceil(height), 1))
        return all(self.is_open(x + dx, y + up, z + dz) for dx in reach for dz in reach for up in ups)

    def step(self, cell: Cell, side: tuple[int, int]) -> Cell | None:
        """The cell to that side of one, if any animal can walk or hop there."""
        x, y, z = cell[0] + side[0], cell[1], cell[2] + side[1]
        for rise in (0, 1, -1):
            if (
                self.is_open(x, y + rise, z)
                and (state := self.state(x, y + rise - 1, z)) is not None
                and state.type.shape == "cube"
                and state.collision
                and self.is_open(x, y + rise + 1, z)
                and (rise <= 0 or self.is_open(cell[0], y + 2, cell[2]))
            ):
                return x, y + rise, z
        return None

    def walk_towards(self, feet: Vec3, goal: Vec3, most: int = 16) -> Vec3:
        """Where so many steps lead that each come nearer. The search for a goal that cannot be reached is long.

        From anything but a whole block, such as a prop, it cannot tell, and gives the goal.
        """
        cell = math.floor(feet.x), math.floor(feet.y + 0.05), math.floor(feet.z)
        # It may stand on an edge, or be in the middle of a hop.
        below = (self.state(cell[0], cell[1] - down, cell[2]) for down in (1, 2))
        depth = next((n for n, it in enumerate(below) if it and it.type.shape == "cube" and it.collision), None)
        if depth is None:
            return goal
        cell = start = cell[0], cell[1] - depth, cell[2]
        for _ in range(most):
            dx, dz = math.floor(goal.x) - cell[0], math.floor(goal.z) - cell[2]
            sides = [(1 if dx > 0 else -1, 0)] * bool(dx) + [(0, 1 if dz > 0 else -1)] * bool(dz)
            steps = (self.step(cell, side) for side in (sides if abs(dx) >= abs(dz) else reversed(sides)))
            if (following := next(filter(None, steps), None)) is None:
                break
            cell = following
        return Vec3(feet) if cell == start else Vec3(cell[0] + 0.5, cell[1], cell[2] + 0.5)

    def is_clear(self, start: Vec3, end: Vec3) -> bool:
        """Whether no block that a body would hit lies between two points."""
        origin, way, block_at, states = tuple(start), tuple(end - start), self._store.loaded_block, self._ids.states
        for cell in cells_along(origin, way, 0.0, 1.0):
            if block := block_at(*cell):
                for box in states[block].collision:
                    if (span := intersect_box(origin, way, shifted(box, cell))) is not None and span[0] <= 1:
                        return False
        return True

    def light(self, x: int, y: int, z: int) -> tuple[int, int] | None:
        """Sky light and block light. None while a worker lights the chunk, as it must when nothing is drawn."""
        if not 0 <= y < HEIGHT:
            return MAX_LIGHT * (y > 0), 0
        lit, key = self._store.light, (x >> 4, z >> 4)
        self._take_light()
        if key not in lit and self._lighting is None and (around := self._store.around(key)) is not None:
            walls = self._store.walls_around(key)
            job = self._workers.submit(MESH, partial(build_light, around, self._ids.table, walls))
            self._lighting = key, [*around, *walls], job
            self._take_light()
        return divmod(lit[key].at(x, y, z), 16) if key in lit else None

    def _take_light(self) -> None:
        if self._lighting is not None and self._workers.is_done(self._lighting[2]):
            (key, sources, job), self._lighting = self._lighting, None
            around = self._store.around(key)
            if around is not None and all(map(is_, sources, [*around, *self._store.walls_around(key)])):
                self._store.light.setdefault(key, job.result())
