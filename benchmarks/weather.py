"""The weather: the CPU time of a frame of the demo when it is clear, raining and snowing, and of its height map."""

import statistics
from time import process_time, thread_time

from ecsworld import Commands
from ecsworld.core.view import View
from ecsworld.gpu import gl
from ecsworld.precipitation.roof_map import RoofMap
from ecsworld.scene.demo import BUNDLED
from ecsworld.testing import Game

FRAMES = 20


def frame(game: Game, kind: str) -> None:
    game.world.resource(Commands).run(f"/weather {kind}")
    game.screenshot()  # Compiles its shaders.
    times = []
    for _ in range(FRAMES):
        began = process_time()
        game.tick()
        gl.glFinish()  # Or a software renderer would drop the frames that nothing reads.
        times.append(process_time() - began)
    print(f"{kind}: {statistics.median(times) * 1000:.1f} ms a frame, on all threads")


def height_map(game: Game) -> None:
    roofs, eye = RoofMap(game.world), game.world.resource(View).eye
    began = process_time()
    roofs.update(eye, at_once=True)
    print(f"The whole height map: {(process_time() - began) * 1000:.0f} ms, on all threads")
    for name in ("While props move", "After an edit"):
        times = []
        for number in range(64):
            game.tick()
            if name == "After an edit":
                game.voxels.set((4, 90, 4), "stone" if number % 2 else "glass")
            began = thread_time()
            roofs.update(eye, at_once=False)
            times.append(thread_time() - began)
        print(f"{name}: {statistics.fmean(times) * 1000:.2f} ms a frame, on the main thread")


def main() -> None:
    with Game(BUNDLED, size=(640, 360), radius=4) as game:
        for kind in ("clear", "rain", "snow", "clear"):
            frame(game, kind)
    with Game(BUNDLED, radius=4, draw=False) as game:
        game.settle()
        height_map(game)


if __name__ == "__main__":
    main()
