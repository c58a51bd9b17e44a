"""What dropped items cost, in CPU time on the main thread: in a tick, in drawing, in a save, and in opening a world."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from time import thread_time
from unittest.mock import patch

from ecsworld import Drops, Items, Stack
from ecsworld.components import DroppedItem
from ecsworld.gpu import gl
from ecsworld.systems.item_view.drawing import draw_items
from ecsworld.testing import Game


def milliseconds(work: Callable[[], object], times: int = 1) -> float:
    taken = []
    for _ in range(times):
        began = thread_time()
        work()
        taken.append(1000 * (thread_time() - began))
    return median(taken)


def scatter(game: Game, count: int) -> None:
    """Of 40 kinds, and too far apart to merge."""
    random, names = Random(0), list(game.world.resource(Items))
    kinds, side = random.sample(names, 40), round(count**0.5)
    for n in range(count):
        place = n % side - side / 2 + 0.5, 70, n // side - side / 2 + 0.5
        game.world.resource(Drops).drop(Stack(random.choice(kinds)), place, velocity=(0.1, 0, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as folder:

        def opened() -> Game:
            return Game(world=Path(folder, "drops.world"), terrain="flat", radius=2, size=(64, 36), draw=False)

        opened().close()
        print(f"Opening with none: {milliseconds(lambda: opened().close()):.0f} ms, closing included")
        with opened() as game:
            game.settle()
            game.tick(30)
            print(f"A tick with none: {milliseconds(game.tick, 200):.2f} ms")
            print(f"A save with none: {milliseconds(game.save, 5):.2f} ms")
            print(f"Dropping {count:,}: {milliseconds(lambda: scatter(game, count)):.0f} ms")
            print(f"A tick while they fall: {milliseconds(game.tick, 40):.2f} ms")
            print(f"The first save: {milliseconds(game.save):.1f} ms")
            game.tick(400)
            print(f"A tick with {len(game.world.query(DroppedItem)):,} at rest: {milliseconds(game.tick, 200):.2f} ms")
            print(f"A save at rest: {milliseconds(game.save, 5):.2f} ms")
            game.screenshot()
            # A software renderer would shade the vertices on this thread.
            with patch.object(gl, "glDrawArraysInstanced", lambda *_: None):
                print(f"Drawing, less the driver's draws: {milliseconds(lambda: draw_items(game.world), 200):.2f} ms")
        print(f"Opening with them: {milliseconds(lambda: opened().close()):.0f} ms, closing included")


if __name__ == "__main__":
    main()
