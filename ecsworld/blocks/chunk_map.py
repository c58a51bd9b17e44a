"""Which chunks are wanted, on their way, and here."""

import math
from concurrent.futures import Future
from dataclasses import dataclass, field

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array, Vec3
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.area import Area

SLACK = 3
"""Blocks that the camera may stray from the middle chunk, so that pacing along a border loads nothing."""


def sight_distance(radius: int) -> float:
    """How far the chunks are sure to reach from the camera, in every direction."""
    return radius * SIZE - SLACK


def chunks_away(key: Key, eye: Vec3) -> float:
    return math.hypot(key[0] + 0.5 - eye.x / SIZE, key[1] + 0.5 - eye.z / SIZE)


@dataclass(slots=True)
class ChunkMap:
    area: Area = field(default_factory=Area)
    """The chunks that are drawn. Their border is generated too, since light and meshes need neighbours."""
    waiting: Array = field(default_factory=lambda: np.empty((0, 2), np.int64))
    generating: dict[Key, Future[ChunkColumn]] = field(default_factory=dict)
    entities: dict[Key, Entity] = field(default_factory=dict)
    leaving: list[Entity] = field(default_factory=list)
    """Chunks that are out of range, and so not drawn. They are despawned a few at a time."""
