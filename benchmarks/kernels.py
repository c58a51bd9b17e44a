"""Times generating, lighting and meshing the default terrain, on one thread."""

import statistics
from time import perf_counter

import numba

from ecsworld.launch import Launch, build_app
from ecsworld.resources.block_ids import BlockIds
from ecsworld.voxel.builder import build_chunk, mesh_chunk, workspace
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.light import light_chunk
from ecsworld.voxel.store import VoxelStore
from ecsworld.warmup import warm_up

PLACES = {"Land and water around the spawn": (0, 0, 12), "Forest": (-7, -5, 2)}
"""The middle chunk, and how many chunks each way."""
ROUNDS = 5

# The game calls these two from one kernel. Here they are called apart, to be timed apart.
light = numba.njit(lambda tables, pages, blocks, work: light_chunk(tables, pages, blocks, work.lighting, work.light))
mesh = numba.njit(lambda tables, pages, blocks, below, work: mesh_chunk(tables, pages, blocks, below, 0, work))


def main() -> None:
    warm_up()
    app = build_app(Launch())
    terrain, blocks, work = app.resource(VoxelStore).terrain, app.resource(BlockIds).table, workspace()
    for name, (middle_x, middle_z, reach) in PLACES.items():
        keys = [(middle_x + x, middle_z + z) for x in range(-reach, reach + 1) for z in range(-reach, reach + 1)]
        columns = {(x + dx, z + dz): None for x, z in keys for dx, dz in NEIGHBOURS}
        columns = {key: terrain.column(*key) for key in columns}
        arounds = [[columns[x + dx, z + dz] for dx, dz in NEIGHBOURS] for x, z in keys]
        built = [build_chunk(key, around, blocks, terrain.below) for key, around in zip(keys, arounds, strict=True)]
        meshes = sum(chunk.counts.any(axis=1).sum() for chunk in built)
        rounds = []
        for _ in range(ROUNDS + 1):
            generating = lighting = meshing = 0.0
            for key, around in zip(keys, arounds, strict=True):
                tables, pages = tuple(column.table for column in around), tuple(column.pages for column in around)
                began = perf_counter()
                terrain.column(*key)
                generated = perf_counter()
                light(tables, pages, blocks, work)
                lit = perf_counter()
                mesh(tables, pages, blocks, terrain.below, work)
                meshing += perf_counter() - lit
                generating, lighting = generating + generated - began, lighting + lit - generated
            rounds.append((generating / len(keys), lighting / len(keys), meshing / meshes))
        generating, lighting, meshing = (1e6 * statistics.median(times) for times in zip(*rounds[1:], strict=True))
        quads = sum(len(chunk.quads) for chunk in built) / meshes
        print(f"{name}: {len(keys)} chunks, {meshes} non-empty sub-chunks of {quads:.0f} quads")
        print(f"  terrain {generating:.0f} us a chunk; light {lighting:.0f} us a chunk")
        print(f"  meshing {meshing:.1f} us a non-empty sub-chunk, with the time spent on empty ones counted in")
    app.close()


if __name__ == "__main__":
    main()
