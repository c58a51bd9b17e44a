"""A chunk's meshes, on their way from a worker to the GPU."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Array
from ecsworld.voxel.layout import SECTIONS


@dataclass(frozen=True, slots=True)
class SubChunkMesh:
    """The visible faces of 16 x 16 x 16 blocks, whose corner is at 16 * (x, y, z). A child of its Chunk."""

    x: int
    y: int
    z: int
    quads: int


@dataclass(slots=True)
class ChunkMeshes:
    """A chunk's mesh entities by sub-chunk, and a digest of each one's quads."""

    entities: dict[int, Entity] = field(default_factory=dict)
    digests: list[int] = field(default_factory=lambda: [0] * SECTIONS)


@dataclass(slots=True)
class MeshJob:
    result: Future[Any]
    urgency: int
    """A Workers priority: lower goes first."""


@dataclass(slots=True)
class ChunkVisibility:
    """For each of a chunk's sub-chunks and sides, the sides that cannot be seen from there."""

    x: int
    z: int
    sides: Array
    spans: Array
    """What is underground, as voxel/meshing/caves.py describes it."""


@dataclass(slots=True)
class MeshData:
    """Quads that wait to be uploaded."""

    quads: Array
    counts: Array
    urgent: bool


@dataclass(slots=True)
class GpuMesh:
    row: int
    """In the ChunkTables."""
