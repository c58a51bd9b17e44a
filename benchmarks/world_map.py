"""The map: the CPU time of opening it at several zooms, and of a frame while it is closed, at rest and panning."""

import statistics
from time import process_time, thread_time

from ecsworld.gpu import gl
from ecsworld.testing import Game
from ecsworld.world_map.view import FIRST_SPAN, MAX_SPAN, MapViewport

FRAMES = 40


def frame(game: Game, name: str) -> None:
    began, ticks = process_time(), []
    for _ in range(FRAMES):
        start = thread_time()
        game.tick()
        gl.glFinish()  # Or a software renderer would drop the frames that nothing reads.
        ticks.append(thread_time() - start)
    whole = (process_time() - began) / FRAMES
    print(f"{name}: {statistics.median(ticks) * 1000:.1f} ms on the main thread, {whole * 1000:.1f} ms on all")


def toggle(game: Game) -> None:
    game.press("m")
    game.release("m")
    game.tick()
    game.settle()


def main() -> None:
    with Game(size=(1280, 720), radius=8) as game:
        game.settle()
        toggle(game)  # Compiles its shader.
        view = game.world.resource(MapViewport)
        for span in (MAX_SPAN, 3620, FIRST_SPAN):
            toggle(game)
            view.span, began = span, process_time()
            toggle(game)
            print(f"Opening, {span:,.0f} blocks across: {len(view.wanted())} tiles in {process_time() - began:.2f} s")
        frame(game, "At rest")
        game.press("d")
        frame(game, "Panning")
        toggle(game)
        game.release("d")
        frame(game, "The game, with the map closed")


if __name__ == "__main__":
    main()
