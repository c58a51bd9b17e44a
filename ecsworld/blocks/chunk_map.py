"""Which chunks are wanted, being generated, and loaded."""

import math
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array, Vec3
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.area import Area

SLACK = 3
"""Blocks that an area's owner may stray from the middle chunk, so that pacing along a border loads nothing."""


def sight_distance(radius: int) -> float:
    """How far the chunks are sure to reach from the camera, in every direction."""
    return radius * SIZE - SLACK


def chunks_away(key: Key, eye: Vec3) -> float:
    return math.hypot(key[0] + 0.5 - eye.x / SIZE, key[1] + 0.5 - eye.z / SIZE)


def recentered(area: Area, position: Vec3, radius: int) -> Area:
    """The area to keep around a position: the same one, until the position leaves its middle chunk."""
    strayed = max(abs(position.x - (area.x + 0.5) * SIZE), abs(position.z - (area.z + 0.5) * SIZE))
    if radius == area.radius and strayed <= SIZE / 2 + SLACK:
        return area
    return Area(math.floor(position.x / SIZE), math.floor(position.z / SIZE), radius)


def to_keys(rows: Array) -> list[Key]:
    return [(x, z) for x, z in rows.tolist()]


def to_rows(keys: Iterable[Key]) -> Array:
    return np.array(list(keys), np.int64).reshape(-1, 2)


class Coverage(Counter[Key]):
    """How many areas cover each chunk."""

    def move(self, moves: list[tuple[Area, Area]]) -> tuple[list[Key], list[Key]]:
        """Takes each area before and after. Returns the chunks that are newly covered, and those no longer covered."""
        gained, lost = [], []
        # Gains first, so that a chunk which passes from one area to another is never lost.
        for old, new in moves:
            keys = to_keys(new.without(old))
            gained += [key for key in keys if key not in self]
            self.update(keys)
        for old, new in moves:
            for key in to_keys(old.without(new)):
                self[key] -= 1
                if not self[key]:
                    self.pop(key)
                    lost.append(key)
        return gained, lost


@dataclass(slots=True)
class ChunkMap:
    area: Area = field(default_factory=Area)
    """The chunks around the camera, which are the ones drawn."""
    loader_areas: dict[Entity, Area] = field(default_factory=dict)
    """The chunks around each ChunkLoader."""
    wanted: Coverage = field(default_factory=Coverage)
    """The chunks of all those areas. Each gets an entity, and is simulated."""
    stored: Coverage = field(default_factory=Coverage)
    """The same with a border, which is generated too, since light and meshes need neighbours."""
    waiting: Array = field(default_factory=lambda: to_rows(()))
    """Rows of x and z that are still to be generated."""
    generating: dict[Key, Future[ChunkColumn]] = field(default_factory=dict)
    entities: dict[Key, Entity] = field(default_factory=dict)
    leaving: dict[Key, Entity] = field(default_factory=dict)
    """Chunks that are no longer wanted. They are despawned a few at a time."""
    unmeshed: int = 0
    """Chunks that wait to be meshed, as the renderer reports in each frame. Generation slows down to its pace."""
