"""Times what villages, ruins and dungeons add to generating the default terrain, in CPU time on one thread."""

import gc
import itertools
from time import thread_time

from ecsworld.blocks.ids import BlockIds
from ecsworld.launch import Launch, build_app
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.sites.grid import CHUNKS
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2
from ecsworld.warmup import warm_up

SEEDS = (0, 1, 2)
SQUARES = range(2, 8)
"""Along each side of the land that is generated."""


def measure(terrain: DefaultTerrain2) -> tuple[float, float, float]:
    """The seconds for the land, and for its sites, and the longest that a site took to plan."""
    land = sites = worst = 0.0
    # A square at a time, since reading the clock costs more than a chunk with no site does.
    for square in itertools.product(SQUARES, repeat=2):
        keys = list(itertools.product(*(range(each * CHUNKS, (each + 1) * CHUNKS) for each in square)))
        start = thread_time()
        terrain.sites.site_in(square)
        worst = max(worst, thread_time() - start)
        limits = [terrain.sites.tree_limits(*key, None) for key in keys]
        planned = thread_time()
        columns = [DefaultTerrain.column(terrain, *key, each) for key, each in zip(keys, limits, strict=True)]
        generated = thread_time()
        for key, column in zip(keys, columns, strict=True):
            terrain.sites.built(*key, column)
        land, sites = land + generated - planned, sites + thread_time() - generated + planned - start
    return land, sites, worst


def main() -> None:
    warm_up()
    app = build_app(Launch())
    gc.freeze()  # As a running game does.
    print("The first seed also reads the plans.")
    for seed in SEEDS:
        land, sites, worst = measure(DefaultTerrain2(seed, app.resource(BlockIds).id))
        each = land / (len(SQUARES) * CHUNKS) ** 2
        print(f"Seed {seed}: {sites / land:.1%} on top of {each * 1e6:.0f} us a chunk; a plan in {worst * 1e3:.1f} ms")
    app.close()


if __name__ == "__main__":
    main()
