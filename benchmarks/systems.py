"""What the schedule itself costs: an empty system, and one whose run condition is false."""

import platform
import time
from contextlib import closing

from ecsworld import App, World

SYSTEMS, TICKS, ROUNDS = 1000, 200, 7
TARGET = 3.0
"""Microseconds."""


def empty(world: World, dt: float) -> None:
    pass


def never(world: World) -> bool:
    return False


def microseconds_a_tick(count: int, conditional: bool = False) -> float:
    def setup(app: App) -> None:
        for number in range(count):
            app.add_system(empty, name=f"empty_{number}", run_if=never if conditional else None)

    with closing(App()) as app:
        app.add_plugin(setup)
        app.tick()
        rounds = []
        for _ in range(ROUNDS):
            began = time.thread_time()
            for _ in range(TICKS):
                app.tick()
            rounds.append(time.thread_time() - began)
    return 1e6 * sorted(rounds)[ROUNDS // 2] / TICKS


def main() -> None:
    print(f"{platform.machine()}; Python {platform.python_version()}")
    bare = microseconds_a_tick(0)
    print(f"A tick with no systems: {bare:.1f} us")
    for title, conditional in (("An empty system", False), ("A system whose condition is false", True)):
        each = (microseconds_a_tick(SYSTEMS, conditional) - bare) / SYSTEMS
        print(f"{title}: {each:.2f} us a tick (target {TARGET:g})")


if __name__ == "__main__":
    main()
