"""The main thread's CPU time for bringing 255 new colour blocks into a world, as a .vox does, again and again."""

import time

import numpy as np
from harness import machine

from ecsworld import Region
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.testing import Game

SHOWN = (1, 2, 7, 8, 40)


def imports(side: int) -> None:
    random = np.random.default_rng(0)
    with Game(terrain="flat", radius=2, size=(64, 36)) as game:
        ids, textures = game.world.resource(BlockIds), game.world.resource(BlockTextures)
        for name in ids.layers.contents:
            textures.put(name, textures.pixels(name).repeat(side // 16, 0).repeat(side // 16, 1))
        game.settle()
        game.screenshot()
        for number in range(1, max(SHOWN) + 1):
            names = [f"color_{color:06x}" for color in random.integers(0, 1 << 24, 255)]
            start = time.thread_time()
            game.voxels.write((0, 63 + number, -20), Region.from_array(np.arange(255).reshape(15, 1, 17), names))
            count = len(ids.table.emission)
            written = time.thread_time()
            game.world.resource(VoxelPass).bind_textures()
            uploaded = time.thread_time()
            game.tick()
            if number in SHOWN:
                times = f"tables {1000 * (written - start):.0f} ms, textures {1000 * (uploaded - written):.0f} ms"
                print(f"Textures of {side} pixels, import {number}, {count:,} ids: {times}")


if __name__ == "__main__":
    imports(16)
    imports(128)
    print(machine())
