"""What the slices of an edit cost, and getting the land ready for each.

A slice is a part of a box, one to three chunks wide. A unit of cost is about a microsecond. Costs decide which edits
finish at once, and in lockstep how much a tick does, so they depend on sizes and never on a clock.
"""

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar

from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.voxel.layout import Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.flat import FlatTerrain, VoidTerrain
from ecsworld.voxel.terrain.scripted import ScriptedTerrain

T = TypeVar("T")
Slices: TypeAlias = Generator[int, None, T]
"""Yields after each slice of work, with its cost."""

WAITING = -1
"""In place of a cost: the disk has yet to deliver."""
CELL_COST = 25
"""For a single write."""
ENTITY_COST = 150
_MARGIN = 2
"""Blocks around a write that it reads, for joins and supports."""
_READ_AHEAD = 8


def read_cost(part: BlockBox) -> int:
    return 40 * _chunks(part, 0) + part.volume // 200


def write_cost(part: BlockBox) -> int:
    return 250 + 200 * _chunks(part, 0) + 50 * _chunks(part, _MARGIN) + part.volume // 14


def land_cost(store: VoxelStore, parts: Sequence[BlockBox]) -> int:
    return _generating_cost(store) * len(_unloaded(store, parts))


def require_terrain(store: VoxelStore, parts: Sequence[BlockBox]) -> None:
    """Terrain that cannot be generated reads as air, and undoing the edit would write that air for good."""
    broken = isinstance(store.terrain, ScriptedTerrain) and not store.terrain.works
    if broken and any(key not in store.loaded for part in parts for key in chunks_touching(*part)):
        raise BadValueError("That box reaches land that cannot be made until the terrain's plugin works again.")


class LandLoader:
    """Generates and reads the chunks that each of a series of parts touches, a chunk at a time."""

    def __init__(self, store: VoxelStore, parts: Sequence[BlockBox]) -> None:
        self._store, self._parts = store, parts
        self._made: set[Key] = set()

    def load(self, number: int) -> Slices[None]:
        store, part = self._store, self._parts[number]
        for ahead in self._parts[number + _READ_AHEAD if number else 0 : number + _READ_AHEAD + 1]:
            for key in chunks_touching(*ahead, _MARGIN):
                store.edits.ready(key)
        for key in chunks_touching(*part, _MARGIN):
            if key not in store.loaded and key not in self._made:
                self._made.add(key)
                while isinstance(store.terrain, ScriptedTerrain) and store.terrain.works:
                    if store.terrain.prepare(key):
                        break
                    yield 0
                while not store.edits.ready(key):
                    yield WAITING
                store.column(key)
                yield _generating_cost(store)
        while not all(map(store.edits.ready, chunks_touching(*part, _MARGIN))):
            yield WAITING


def _generating_cost(store: VoxelStore) -> int:
    return 60 if isinstance(store.terrain, FlatTerrain | VoidTerrain) else 600


def _chunks(part: BlockBox, margin: int) -> int:
    (x0, _, z0), (x1, _, z1) = part
    return ((x1 + margin >> 4) - (x0 - margin >> 4) + 1) * ((z1 + margin >> 4) - (z0 - margin >> 4) + 1)


def _unloaded(store: VoxelStore, parts: Sequence[BlockBox]) -> set[Key]:
    return {key for part in parts for key in chunks_touching(*part, _MARGIN)} - store.loaded.keys()
