"""Editing eight million blocks: the longest frame of each command, and of its undo and redo.

It runs the whole game at 60 frames a second, with meshing and autosave. The command's own time counts towards the first
frame. A frame in which the GPU's buffer grows is listed apart, since only a software driver copies that on the main
thread. Name cases to run only those, as in `build_tools.py fill move`.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import FOREST, Subject, engine_only, machine

from ecsworld import Commands
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.schedule import Schedule
from ecsworld.history.jobs import EditJobs
from ecsworld.launch import Launch
from ecsworld.render.chunks.tables import ChunkTables

FRAME = 1 / 60
AFTERWARDS = 400
"""The most frames to watch after an edit is done, while it is meshed, and sand falls."""
X, _, Z = map(int, FOREST[0])
CUBE = f"{X - 100} 0 {Z - 210} {X + 99} 199 {Z - 11}"
"""200 x 200 x 200, in view."""
SLAB = f"{X - 256} 60 {Z - 256} {X + 255} 89 {Z + 255}"
"""512 x 30 x 512, through the surface, in view and beyond."""
FAR = f"{X + 5000} 0 {Z} {X + 5175} 255 {Z + 175}"
"""176 x 256 x 176, in land that is not loaded."""
MIX = "40%stone,20%bricks,20%clay,10%glass,10%oak_planks"
BACK = ("undo",)
BACK_AND_FORTH = ("undo", "redo", "undo")
CASES = {
    "fill": (f"fill {CUBE} stone", *BACK_AND_FORTH),
    "mix": (f"select {CUBE}", f"set {MIX}", *BACK_AND_FORTH),
    "wide": (f"fill {SLAB} stone,bricks", *BACK_AND_FORTH),
    "unloaded": (f"fill {FAR} {MIX}", *BACK_AND_FORTH),
    "joins": (f"fill {FAR} stone,oak_fence,glass_pane,oak_stairs", *BACK),
    "sand": (f"fill {X - 100} 150 {Z - 210} {X + 99} 249 {Z - 11} sand,water", *BACK),
    "replace": (f"select {SLAB}", "replace stone,grass air", *BACK),
    "clipboard": (f"select {CUBE}", "copy", "rotate 90", "flip x", f"paste {X - 90} 20 {Z - 220}", *BACK, "cut", *BACK),
    "move": (f"select {CUBE}", "move 5 east", *BACK_AND_FORTH),
    "stack": (f"select {X - 100} 0 {Z - 30} {X + 99} 199 {Z - 11}", "stack 10 north", *BACK),
    "shapes": (f"sphere {MIX} 123 {X} 128 {Z - 140}", *BACK, f"cylinder stone 110 200 {X} 0 {Z - 120}", *BACK),
    "hollow": (f"select {CUBE}", "hollow 16", *BACK, f"select {SLAB}", "walls bricks", "line glass 16", "undo 2"),
    "at once": (f"fill {X - 32} 90 {Z - 80} {X + 31} 105 {Z - 17} {MIX}", *BACK),
}


def measure(subject: Subject, line: str) -> tuple[float, float]:
    """Returns the longest frame by the clock, and by the main thread's CPU time, in milliseconds."""
    world, walls, cpus, editing, slowest = subject.world, [], [], 0, ""
    arena, growths = world.resource(ChunkTables).arena, []
    systems = [system for stage in world.resource(Schedule).order().values() for system in stage]
    while not walls or (len(walls) < editing + AFTERWARDS and world.resource(PendingWork).total):
        spent = Counter({system.name: -system.seconds for system in systems})
        began, cpu, buffer = time.perf_counter(), time.thread_time(), arena.space.capacity
        if not walls:
            world.resource(Commands).run(line)
            spent["the command"] = time.perf_counter() - began
        editing += world.resource(EditJobs).busy
        subject.run.app.tick()
        walls.append(time.perf_counter() - began)
        cpus.append(time.thread_time() - cpu)
        if arena.space.capacity != buffer:
            growths.append(f"{1000 * walls.pop():.0f}")
            walls.append(0)
            cpus[-1] = 0
        elif cpus[-1] == max(cpus):
            spent.update({system.name: system.seconds for system in systems})
            slowest = ", ".join(f"{name} {1000 * seconds:.0f}" for name, seconds in spent.most_common(2))
        time.sleep(max(FRAME - walls[-1], 0))
    wall, cpu = 1000 * max(walls), 1000 * max(cpus)
    print(f"  {line.split()[0]:9} {editing:4} frames; worst {wall:5.1f} ms, {cpu:5.1f} of CPU ({slowest})", flush=True)
    if growths:
        print(f"    and {', '.join(growths)} ms in the frames in which the GPU's buffer of quads grew")
    return wall, cpu


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subject = Subject(Launch(radius=12, quality="low", size=(320, 180), world=Path(folder, "a.world")))
        print(machine())
        subject.load()
        frames = []
        with engine_only():
            for name in sys.argv[1:] or CASES:
                print(name)
                for line in CASES[name]:
                    if line.startswith("select"):
                        subject.world.resource(Commands).run(line)
                    else:
                        frames.append(measure(subject, line))
        print("Longest of all: {:.1f} ms, and {:.1f} ms of the main thread's CPU".format(*map(max, *frames, (0, 0))))
        subject.run.close()


if __name__ == "__main__":
    main()
