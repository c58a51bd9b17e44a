"""Compares the CPU time of generating versions 1 and 2 of the default terrain, over seas, land and sites."""

import statistics
from contextlib import closing
from time import process_time

from ecsworld import Terrains
from ecsworld.blocks.ids import BlockIds
from ecsworld.launch import Launch, build_app
from ecsworld.voxel.layout import Key
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.warmup import warm_up

SEED = 0
SIDE = 64
"""Chunks. Each round takes another square, and makes all of it as a game would, so sites are planned in it."""
CORNERS = ((-32, -32), (32, -96), (-96, -96), (-96, 32), (32, 32))


def seconds(terrain: Terrain, keys: list[Key]) -> float:
    began = process_time()
    for key in keys:
        terrain.column(*key)
    return process_time() - began


def main() -> None:
    warm_up()
    with closing(build_app(Launch())) as app:
        recipes = [app.resource(Terrains).recipe("default", version) for version in (1, 2)]
        terrains = [recipe.make(SEED, app.resource(BlockIds)) for recipe in recipes if recipe is not None]
        rounds = []
        for x0, z0 in CORNERS:
            totals = [0.0, 0.0]
            for z in range(SIDE):
                # They take turns to go first, since the second to make a chunk finds the processor's caches warm.
                for which in (z % 2, 1 - z % 2):
                    totals[which] += seconds(terrains[which], [(x0 + x, z0 + z) for x in range(SIDE)])
            rounds.append(totals)
    for which in (0, 1):
        print(
            f"Version {which + 1}: {statistics.median(each[which] for each in rounds) / SIDE**2 * 1e6:.0f} us a chunk"
        )
    slower = [second / first - 1 for first, second in rounds]
    print(
        f"Version 2 is slower by a median of {statistics.median(slower):.1%}, and at most {max(slower):.1%}. Aim: 15%"
    )


if __name__ == "__main__":
    main()
