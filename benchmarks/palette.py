"""The main thread's CPU time for the frames in which the palette opens, changes tab, scrolls and searches."""

import time

from harness import Subject, engine_only, machine

from ecsworld.core.input import Devices, Typed
from ecsworld.launch import Launch

SIZES = (1280, 720), (1920, 1080), (3840, 2160)
WAIT = ["f9"] * 8
"""A key that does nothing, for the frames in which the icons are made."""


def slowest_frame(subject: Subject, *keys: str) -> float:
    """Milliseconds. Each key has a frame of its own."""
    spent = []
    for key in keys:
        typed = [Typed(key)] if len(key) == 1 else []
        subject.world.resource(Devices).events += [(key, True), *typed, (key, False)]
        start = time.thread_time()
        subject.measure(1, turn=0)
        spent.append(time.thread_time() - start)
    return 1000 * max(spent)


def main() -> None:
    for size in SIZES:
        subject = Subject(Launch(0, 2, "low", size, terrain="flat"), ((0, 70, 0), (0, 64, -20)))
        subject.load()
        steps = {
            "closed": WAIT,
            "first opening": ["b", *WAIT],
            "closing and opening again": ["b", "b"],
            "each tab": ["pagedown", *WAIT] * 7,
            "scrolling": ["down"] * 20,
            "a search": [*"stairs", *["backspace"] * 6],
        }
        with engine_only():
            subject.measure(5, turn=0)
            times = (f"{name} {slowest_frame(subject, *keys):.1f}" for name, keys in steps.items())
            print(f"{size[0]}x{size[1]}:", ", ".join(times))
    print(f"The slowest frame in milliseconds, with the drawing calls left out. {machine()}.")


if __name__ == "__main__":
    main()
