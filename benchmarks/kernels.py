"""Times generating, lighting and meshing the default terrain, on one thread."""

import statistics
from time import perf_counter
from typing import NamedTuple

import numba

from ecsworld.blocks.ids import BlockIds
from ecsworld.launch import Launch, build_app
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.meshing.builder import build_chunk, mesh_chunk, workspace
from ecsworld.voxel.meshing.light import light_chunk
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.warmup import warm_up

PLACES = {"Land and water around the spawn": (0, 0, 12), "Forest": (148, 12, 3)}
"""The middle chunk, and how many chunks each way."""
ROUNDS = 5

# The game calls these two from one kernel. Here they are called apart, to be timed apart.
light = numba.njit(lambda tables, pages, blocks, work: light_chunk(tables, pages, blocks, work))
mesh = numba.njit(lambda tables, pages, blocks, below, work: mesh_chunk(tables, pages, blocks, below, 0, work))


class Times(NamedTuple):
    """Microseconds: for a chunk, a chunk, and a non-empty sub-chunk."""

    generating: float
    lighting: float
    meshing: float


class Kernels:
    def __init__(self, middle_x: int, middle_z: int, reach: int) -> None:
        warm_up()
        self.app = build_app(Launch())
        self.terrain, self._blocks = self.app.resource(VoxelStore).terrain, self.app.resource(BlockIds).table
        keys = [(middle_x + x, middle_z + z) for x in range(-reach, reach + 1) for z in range(-reach, reach + 1)]
        columns = {key: self.terrain.column(*key) for key in {(x + a, z + b) for x, z in keys for a, b in NEIGHBOURS}}
        self.arounds = {(x, z): [columns[x + dx, z + dz] for dx, dz in NEIGHBOURS] for x, z in keys}
        built = [build_chunk(key, around, self._blocks, self.terrain.below) for key, around in self.arounds.items()]
        self.meshes = sum(chunk.counts.any(axis=1).sum() for chunk in built)
        self.quads = sum(len(chunk.quads) for chunk in built)
        self.time()  # Compiles.

    def time(self) -> Times:
        work, chunks = workspace(), len(self.arounds)
        generating = lighting = meshing = 0.0
        for key, around in self.arounds.items():
            tables, pages = tuple(column.table for column in around), tuple(column.pages for column in around)
            began = perf_counter()
            self.terrain.column(*key)
            generated = perf_counter()
            light(tables, pages, self._blocks, work)
            lit = perf_counter()
            mesh(tables, pages, self._blocks, self.terrain.below, work)
            meshing += perf_counter() - lit
            generating, lighting = generating + generated - began, lighting + lit - generated
        return Times(1e6 * generating / chunks, 1e6 * lighting / chunks, 1e6 * meshing / self.meshes)


def main() -> None:
    for name, place in PLACES.items():
        kernels = Kernels(*place)
        times = Times(*map(statistics.median, zip(*(kernels.time() for _ in range(ROUNDS)), strict=True)))
        chunks, meshes = len(kernels.arounds), kernels.meshes
        print(f"{name}: {chunks} chunks, {meshes} non-empty sub-chunks of {kernels.quads / meshes:.0f} quads")
        print(f"  terrain {times.generating:.0f} us a chunk; light {times.lighting:.0f} us a chunk")
        print(f"  meshing {times.meshing:.1f} us a non-empty sub-chunk, with the time spent on empty ones counted in")
        kernels.app.close()


if __name__ == "__main__":
    main()
