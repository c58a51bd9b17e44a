"""Times what villages, ruins and dungeons add to generating the default terrain, in CPU time on one thread."""

import itertools
from time import thread_time

from ecsworld.blocks.ids import BlockIds
from ecsworld.launch import Launch, build_app
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2
from ecsworld.warmup import warm_up

SEEDS = (0, 1, 2)
CHUNKS = range(32, 128)
"""Along each side of the land that is generated."""


def measure(terrain: DefaultTerrain2) -> tuple[float, float, float]:
    """The seconds for the land, and for its sites, and the most that they added to one chunk."""
    land = sites = worst = 0.0
    for key in itertools.product(CHUNKS, repeat=2):
        start = thread_time()
        limits = terrain.sites.tree_limits(*key, None)
        planned = thread_time()
        column = DefaultTerrain.column(terrain, *key, limits)
        generated = thread_time()
        terrain.sites.built(*key, column)
        added = thread_time() - generated + planned - start
        land, sites, worst = land + generated - planned, sites + added, max(worst, added)
    return land, sites, worst


def main() -> None:
    warm_up()
    app = build_app(Launch())
    print("The first seed also reads the plans.")
    for seed in SEEDS:
        land, sites, worst = measure(DefaultTerrain2(seed, app.resource(BlockIds).id))
        each = land / len(CHUNKS) ** 2
        print(f"Seed {seed}: {sites / land:.1%} on top of {each * 1e6:.0f} us a chunk; at most {worst * 1e3:.1f} ms")
    app.close()


if __name__ == "__main__":
    main()
