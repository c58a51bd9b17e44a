"""Flying over new land at 30 blocks a second: the engine's frames, and how near the nearest hole ahead comes."""

import math
import time

from harness import FOREST, Subject, engine_only, machine, summary

from ecsworld import Vec3
from ecsworld.blocks.chunk_map import ChunkMap, sight_distance
from ecsworld.components import Transform
from ecsworld.components.render import ChunkMeshes, MeshData
from ecsworld.launch import Launch
from ecsworld.voxel.layout import SIZE

RADIUS, SPEED, HEIGHT = 16, 30, 190
FRAME = 1 / 60
SECONDS = 12
HEADINGS = (0, 45)
"""Degrees: along an axis a whole row arrives at once, and on the diagonal two do."""


def is_drawn(subject: Subject, key: tuple[int, int]) -> bool:
    world = subject.world
    entity = world.resource(ChunkMap).entities.get(key)
    meshes = [] if entity is None else list(world.get(entity, ChunkMeshes).entities.values())
    return bool(meshes) and not any(world.try_get(mesh, MeshData) for mesh in meshes)


def nearest_hole(subject: Subject, x: float, z: float, heading: float) -> float:
    """Blocks to the nearest chunk that is not drawn, within 45 degrees of the way ahead."""
    for distance in range(SIZE, RADIUS * SIZE, SIZE // 2):
        for angle in (math.radians(heading + aside) for aside in range(-45, 46, 15)):
            key = math.floor(x - distance * math.sin(angle)) >> 4, math.floor(z - distance * math.cos(angle)) >> 4
            if not is_drawn(subject, key):
                return distance
    return math.inf


def fly(subject: Subject, heading: float) -> None:
    transform = subject.world.get(subject.run.player(), Transform)
    step = Vec3(math.sin(math.radians(heading)), 0, math.cos(math.radians(heading))) * -SPEED * FRAME
    subject.player.yaw, hole = heading, math.inf
    subject.forget()
    for number in range(round(SECONDS / FRAME)):
        due = time.perf_counter() + FRAME
        transform.position += step
        subject.measure(1, turn=0)
        if number % 7 == 0:
            hole = min(hole, nearest_hole(subject, transform.position.x, transform.position.z, heading))
        time.sleep(max(due - time.perf_counter(), 0))
    print(f"Heading {heading}: {summary(subject.frames)}, worst {max(subject.frames):.2f}")
    print("  Slowest systems, in ms:", subject.slowest_systems())
    found = "none" if hole == math.inf else f"{hole} blocks away"
    print(f"  Nearest hole ahead: {found}; the land has faded out by {sight_distance(RADIUS)}")


def main() -> None:
    (x, _, z), _ = FOREST
    subject = Subject(Launch(radius=RADIUS, quality="low", size=(320, 180)), ((x, HEIGHT, z), (x, HEIGHT - 9, z - 30)))
    print(machine())
    print(f"Radius {RADIUS} loaded in {subject.load():.1f} s")
    with engine_only():
        for heading in HEADINGS:
            fly(subject, heading)
    subject.run.close()


if __name__ == "__main__":
    main()
