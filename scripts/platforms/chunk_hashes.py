"""Prints the platform, then hashes of generated, lit and meshed chunks. It is run on each platform."""

import hashlib
import sysconfig
from contextlib import closing

from ecsworld.blocks.ids import BlockIds
from ecsworld.launch import Launch, build_app
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2

SEEDS = (0, 7, 123456789)
CHUNKS = ((0, 0), (40, -17), (-60000, 60000))


def digest(*arrays) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]


def main() -> None:
    print(sysconfig.get_platform())
    with closing(build_app(Launch(), lockstep=True)) as app:
        blocks = app.resource(BlockIds)
        for kind in (DefaultTerrain, DefaultTerrain2, ClassicTerrain):
            for seed in SEEDS:
                terrain = kind(seed, blocks.id)
                for x, z in CHUNKS:
                    columns = [terrain.column(x + dx, z + dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1)]
                    built = build_chunk((x, z), columns, blocks.table, terrain.below)
                    print(
                        f"{kind.__name__} {seed} at {x},{z}: blocks {digest(*(column.dense() for column in columns))}"
                        f" light {digest(built.light.dense())} mesh {digest(built.quads, built.blocked)}"
                    )


if __name__ == "__main__":
    main()
