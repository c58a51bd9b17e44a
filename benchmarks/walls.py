"""Times the props that keep light out: tracing and lighting the demo's hamlet, and what a forest costs."""

import statistics
import time

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.ecs.schedule import Schedule
from ecsworld.occluders.occluders import Occluders
from ecsworld.scene.demo import BUNDLED
from ecsworld.testing import Game
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.storage.store import VoxelStore

PROPS = 100_000
RADIUS = 8
FRAMES = 200


def milliseconds(function, *arguments) -> float:
    began = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - began)


def hamlet() -> None:
    with Game(BUNDLED, radius=4, draw=False) as game:
        game.settle()
        store, table = game.world.resource(VoxelStore), game.world.resource(BlockIds).table
        walled = {key: walls for key in store.loaded if store.around(key) and (walls := store.walls_in(key))}
        tracing = [milliseconds(walls.traced) for walls in walled.values()]
        print(f"The hamlet has walls in {len(walled)} chunks. Milliseconds for each:")
        print(f"  tracing: median {statistics.median(tracing):.1f}, most {max(tracing):.1f}")
        for name, walls_around in (("without", lambda key: [None] * 9), ("with", store.walls_around)):
            jobs = [(key, store.around(key), table, 0, walls_around(key)) for key in walled]
            times = [min(milliseconds(build_chunk, *job) for _ in range(5)) for job in jobs]
            print(f"  lighting and meshing {name} them: median {statistics.median(times):.1f}")


def tree() -> Mesh:
    trunk, crown = Mesh.box((0.4, 2, 0.4)), Mesh.box(3)
    corners = [mesh.positions[mesh.indices.ravel()] + np.array([0, y, 0]) for mesh, y in ((trunk, 1), (crown, 3.5))]
    return Mesh(np.concatenate(corners))


def crowd(name: str, mesh: Mesh) -> None:
    with Game(terrain="flat", radius=RADIUS, draw=False) as game:
        side = int(PROPS**0.5) + 1
        for number in range(PROPS):
            x, z = divmod(number, side)
            game.world.spawn(Transform((3.3 * (x - side / 2), 64, 3.3 * (z - side / 2))), Prop(mesh))
        mover = Transform((0, 80, 0))
        game.world.spawn(mover, Prop(Mesh.box(3)))
        stages = game.world.resource(Schedule).order().values()
        system = next(system for stage in stages for system in stage if system.name == "occluders")
        game.settle()
        loading, occluders = system.seconds, game.world.resource(Occluders)
        keys = {(x + dx, z + dz) for x, z in game.world.resource(VoxelStore).loaded for dx, dz in NEIGHBOURS}
        listing = sum(milliseconds(occluders.walls_in, key) for key in keys)
        print(f"{PROPS:,} {name}: {1000 * loading:.0f} ms to take in, and {listing:.0f} ms to list {len(keys)} chunks")
        for label, step in (("nothing moves", 0.0), ("one prop moves", 0.01)):
            before = system.seconds
            for _ in range(FRAMES):
                if step:
                    mover.position.x += step
                game.tick()
            print(f"  {1000 * (system.seconds - before) / FRAMES:.3f} ms a frame while {label}")


if __name__ == "__main__":
    hamlet()
    crowd("trees", tree())
    crowd("crates", Mesh.box(1))
