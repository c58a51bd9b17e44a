"""The time that signs, the selection's box and the ghost add to a frame."""

import time
from collections.abc import Callable

from harness import processor

from ecsworld import BlockEntities, Commands, Region
from ecsworld.build_view.ghost_mesh import GhostMesher
from ecsworld.components.build_tools import BlockClipboard, BlockSelection
from ecsworld.components.signs import Sign
from ecsworld.core.time import Time
from ecsworld.render.hooks import DrawHooks
from ecsworld.systems.build_view.drawing import ghost_drawing, ghost_meshing, selection_drawing
from ecsworld.systems.signs.drawing import sign_indexing, sign_queue
from ecsworld.testing import Game

FRAMES, SIGNS = 200, 200


def cpu(work: Callable[[], object], times: int = FRAMES) -> str:
    start = time.thread_time()
    for _ in range(times):
        work()
    return f"{(time.thread_time() - start) / times * 1000:.3f}"


def whole_frame(game: Game) -> str:
    start = time.process_time()
    game.tick(50)
    return f"{(time.process_time() - start) / 50 * 1000:.1f}"


def signs(game: Game) -> None:
    world, cells = (
        game.world,
        [(number % 20 - 10, 64 + number // 100, -4 - number // 20 * 2) for number in range(SIGNS)],
    )
    for cell in cells:
        game.voxels.set(cell, "stone")
        game.voxels.set(top := (cell[0], cell[1] + 1, cell[2]), "sign[facing=south]")
        world.resource(BlockEntities).at(top, Sign(f"This sign is at\n{top}"))
    game.settle()
    print(f"Lettering {SIGNS} signs, which a game spreads over frames:", cpu(lambda: sign_queue(world, 0), 1))
    game.tick(10)
    print("Unchanged, before drawing:", cpu(lambda: (sign_indexing(world, 0), sign_queue(world, 0))))
    hooks = world.resource(DrawHooks)
    for _ in range(3):
        shown, solid, hooks.solid = whole_frame(game), hooks.solid, []
        print(f"A whole frame, on all threads: {shown} with the text, {whole_frame(game)} without")
        hooks.solid = solid


def ghost(game: Game, side: int) -> None:
    world, region = game.world, Region((side, min(side, 100), side), "air")
    region[(region.y % 5 == 0) & (region.y < 20) | (region.x % 50 == 0)] = "bricks"
    world.add(game.player, BlockClipboard(region))
    world.resource(Time).lockstep, mesher = False, world.resource(GhostMesher)
    start, worst = time.perf_counter(), 0.0
    while mesher.mesh is None or mesher.mesh.size != region.size:
        began = time.thread_time()
        ghost_meshing(world, 0)
        worst = max(worst, time.thread_time() - began)
        time.sleep(0.002)
    world.resource(Time).lockstep, took = True, time.perf_counter() - start
    faces = "only its box" if mesher.mesh.quads is None else f"{len(mesher.mesh.quads):,} faces"
    game.tick(2)
    print(f"A ghost of {region.cells.size:,} blocks, {faces}: ready after {took * 1000:.0f} by the clock;", end=" ")
    print(f"at most {worst * 1000:.3f} a frame meanwhile; {cpu(lambda: ghost_drawing(world, 0), 5)} to draw")


def main() -> None:
    print(f"{processor()}. Milliseconds of the main thread's CPU time.")
    with Game(terrain="flat", radius=3, size=(640, 360)) as game:
        signs(game)
    with Game(terrain="flat", radius=3, size=(640, 360)) as game:
        world = game.world
        world.add(game.player, BlockSelection((0, 64, -5), (9, 70, -15)), BlockClipboard(Region((1, 1, 1))))
        game.tick(10)
        print("The selection's box:", cpu(lambda: selection_drawing(world, 0)))
        world.resource(Commands).run("/ghost")
        for side in (16, 64, 300):
            ghost(game, side)


if __name__ == "__main__":
    main()
