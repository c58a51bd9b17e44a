"""What the frame benchmarks share: a game that runs as in a window, and ways to time it."""

import platform
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecsworld.components import Player
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.schedule import Schedule
from ecsworld.gpu import device, gl
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen

STUBBED = (
    *("glClear", "glBlitFramebuffer", "glDrawArrays", "glDrawArraysInstanced"),
    *("glDrawElementsInstanced", "glMultiDrawElementsBaseVertex"),
)
FOREST = (2368.5, 105.4, 192.5), (2368.5, 96.1, 162.5)
"""With seed 0: the feet, so that the eye is 30 blocks above a forest's floor, and a point 20 degrees down."""
TURN = 0.5
"""Degrees a frame."""


@contextmanager
def engine_only() -> Iterator[None]:
    """Replaces the calls that touch pixels with empty functions, leaving the CPU time that limits a real GPU."""
    real = {name: getattr(gl, name) for name in STUBBED}
    vars(gl).update(dict.fromkeys(STUBBED, lambda *_: None))
    try:
        yield
    finally:
        vars(gl).update(real)


class Subject:
    """The whole game, with its HUD, worker threads and time budgets."""

    def __init__(self, launch: Launch, place: tuple[tuple[float, ...], tuple[float, ...]] | None = FOREST) -> None:
        self.run = Offscreen(build_app(launch))
        self.world = self.run.app.world
        # Or two runs would have different animals in view. survival.py measures what creatures cost.
        if "ecsworld.creatures" in self.run.app.plugins:
            self.run.app.remove_system("creature_spawning")
        if place is not None:
            self.run.teleport(*place)
        self.player = self.world.get(self.run.player(), Player)
        self.player.flying = True
        self.frames: list[float] = []
        self.cpu_frames: list[float] = []
        """The main thread's CPU time, which leaves out waiting for a core."""
        self._spent: Counter[str] = Counter()

    def load(self) -> float:
        """Ticks until nothing is left to load. Returns the seconds that took."""
        began = time.perf_counter()
        with engine_only():
            self.run.tick()
            while self.world.resource(PendingWork).total:
                time.sleep(0.002)  # What a window would spend waiting for the display.
                self.run.tick()
        return time.perf_counter() - began

    def measure(self, frames: int, turn: float = TURN, finish: bool = False) -> None:
        self.run.activate()
        systems = [system for stage in self.world.resource(Schedule).order().values() for system in stage]
        self._spent.subtract({system.name: system.seconds for system in systems})
        for _ in range(frames):
            self.player.yaw += turn
            cpu_began, began = time.thread_time(), time.perf_counter()
            self.run.app.tick()
            if finish:
                gl.glFinish()
            self.frames.append(1000 * (time.perf_counter() - began))
            self.cpu_frames.append(1000 * (time.thread_time() - cpu_began))
        self._spent.update({system.name: system.seconds for system in systems})

    def forget(self) -> None:
        self.frames.clear()
        self.cpu_frames.clear()
        self._spent.clear()

    @property
    def mean(self) -> float:
        return statistics.fmean(self.frames)

    def spent_in(self, system: str) -> float:
        """Milliseconds a frame."""
        return 1000 * self._spent[system] / len(self.frames)

    def slowest_systems(self, count: int = 6) -> str:
        return ", ".join(f"{name} {1000 * s / len(self.frames):.2f}" for name, s in self._spent.most_common(count))


def summary(frames: list[float]) -> str:
    worst = statistics.quantiles(frames, n=100, method="inclusive")[98]
    return (
        f"mean {statistics.fmean(frames):.2f} ms, median {statistics.median(frames):.2f}, 99th percentile {worst:.2f}"
    )


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return f"{len(names)} x {names[0]}" if names else platform.processor()


def machine() -> str:
    """It needs a current context."""
    return f"{processor()}; {device.get_string(gl.GL_RENDERER)}; Python {platform.python_version()}"
