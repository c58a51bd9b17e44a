"""The engine's own time and memory, at each quality level, and how soon an edit shows."""

import argparse
import resource
import sys

from harness import STUBBED, Subject, engine_only, machine, summary

from ecsworld import Voxels
from ecsworld.components import Chunk
from ecsworld.core.settings import Settings
from ecsworld.launch import Launch
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables

ROUNDS, FRAMES = 5, 360


def frames_until_an_edit_is_drawn(subject: Subject) -> int:
    tables = subject.world.resource(ChunkTables)
    before, frames = tables.arena.space.used, 0
    subject.world.resource(Voxels).set((2368, 100, 180), "stone")
    while tables.arena.space.used == before:
        subject.run.tick()
        frames += 1
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--radius", type=int, default=32)
    radius = parser.parse_args().radius
    subject = Subject(Launch(radius=radius, quality="low", size=(320, 180)))
    print(machine())
    print("Stubbed:", ", ".join(STUBBED))
    seconds, world = subject.load(), subject.world
    tables, queue = world.resource(ChunkTables), world.resource(VoxelQueue)
    print(f"Radius {radius} loaded in {seconds:.1f} s: {len(world.query(Chunk)):,} chunks,", end=" ")
    print(f"{len(tables):,} meshes,", end=" ")
    print(f"{tables.arena.space.used:,} quads; in view {len(queue.visible):,} meshes, {queue.quads:,} quads")
    frames: dict[str, list[float]] = {"low": [], "medium": [], "high": []}
    with engine_only():
        for _ in range(ROUNDS):
            for quality, times in frames.items():
                world.resource(Settings).quality = quality
                subject.measure(10)
                subject.forget()
                subject.measure(FRAMES)
                times += subject.frames
        print("Slowest systems at high, in ms:", subject.slowest_systems())
        for quality, times in frames.items():
            print(f"Engine-only frame, {quality}: {summary(times)}")
        print(f"An edit is drawn in frame {frames_until_an_edit_is_drawn(subject)}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory: {peak / 1e6:.0f} MB")
    subject.run.close()


if __name__ == "__main__":
    main()
