"""The CPU time that the inspector takes among 100,000 named entities: to open, to search, and in a frame.

python benchmarks/inspector.py
"""

from collections.abc import Callable
from time import process_time

from ecsworld.components import Name, Transform
from ecsworld.controls.modals import Modals
from ecsworld.core.time import Time
from ecsworld.testing import Game

COUNT, FRAMES = 100_000, 2000


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    began = process_time()
    for _ in range(repeats):
        work()
    return (process_time() - began) / repeats * 1000


def main() -> None:
    with Game(terrain="flat", radius=1, size=(1280, 720), draw=False) as game:
        world = game.world
        for number in range(COUNT):
            world.spawn(Name(f"goblin {number}"), Transform((number % 300, 0, number // 300)))
        game.settle()
        game.tick(2)

        def frame() -> None:
            world.resource(Time).frame += 1
            world.resource(Modals).laid_out_top()

        def move() -> None:
            world.get(game.player, Transform).position.x += 0.01
            frame()

        game.press("f6")
        print(f"Opening the list: {milliseconds(game.tick):.0f} ms")
        print(f"An unchanged list: {milliseconds(frame, FRAMES):.3f} ms a frame")
        letters = iter("player")
        times = [milliseconds(lambda: game.type(next(letters))) for _ in range(6)]
        print(f"Typing a search: {', '.join(f'{each:.0f}' for each in times)} ms a letter")
        game.type("\n")
        print(f"The player's page, unchanged: {milliseconds(frame, FRAMES):.3f} ms a frame")
        print(f"The player's page, moving: {milliseconds(move, FRAMES // 10):.2f} ms a frame, without painting")


if __name__ == "__main__":
    main()
