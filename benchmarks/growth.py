"""Growth: the CPU time that it adds to writes, to an idle frame, and to frames in which a farm or a wood changes."""

import statistics
from collections.abc import Callable
from time import thread_time

from ecsworld import Time
from ecsworld.growth.pending import PendingGrowth
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.systems.growth.growth import growth
from ecsworld.testing import Game


def timed(work: Callable[[], object]) -> float:
    began = thread_time()
    work()
    return thread_time() - began


def writes(game: Game) -> None:
    voxels, watcher = game.voxels, game.world.resource(GrowthWatcher)
    cases: dict[str, Callable[[str], object]] = {
        "1,000 single writes": lambda block: [voxels.set((n % 40, 64, n // 40), block) for n in range(1000)],
        "A fill of 8 x 8 x 8": lambda block: voxels.fill((0, 60, -20), (7, 67, -13), block),
        "A fill of 128 x 32 x 128": lambda block: voxels.fill((-64, 50, -64), (63, 81, 63), block),
    }
    for name, write in cases.items():

        def both(write: Callable[[str], object] = write) -> None:
            for block in ("dirt", "air"):
                write(block)
                growth(game.world, 0)

        watched, ignored = [], []
        for _ in range(7):
            watched.append(timed(both) / 2)
            with watcher.ignoring():
                ignored.append(timed(both) / 2)
        print(f"{name}: {min(watched) * 1000:.2f} ms, and {min(ignored) * 1000:.2f} ms without growth")


def visits(game: Game, name: str, seconds: float) -> None:
    world, times = game.world, []
    clock, due = world.resource(Time), world.resource(PendingGrowth).visits
    end = clock.elapsed + seconds
    growth(world, 0)
    while due and due[0][0] <= end:
        clock.elapsed = max(clock.elapsed, due[0][0])
        times.append(timed(lambda: growth(world, 0)) * 1000)
    median, worst = statistics.median(times), max(times)
    print(f"{name}: {len(times):,} frames in {seconds:.0f} s, of {median:.1f} ms, and {worst:.1f} ms at worst")


def main() -> None:
    with Game(terrain="flat", radius=5, draw=False) as game:
        game.settle()
        world, voxels = game.world, game.voxels
        voxels.light((0, 64, 0))  # Loads its kernel.
        print(f"Idle: {timed(lambda: [growth(world, 0) for _ in range(10_000)]) * 100:.1f} microseconds")
        voxels.fill((0, 63, 0), (63, 63, 63), "farmland")
        voxels.fill((0, 64, 0), (63, 64, 63), "wheat_crop")
        visits(game, "4,096 crops", 760)
        for n in range(16):
            voxels.set((-12 - n % 4 * 12, 64, -12 - n // 4 * 12), "oak_sapling")
        visits(game, "16 saplings", 250)
        for n in range(16):
            x, z = -12 - n % 4 * 12, -12 - n // 4 * 12
            with voxels.edit((x - 2, 64, z - 2), (x + 2, 80, z + 2)) as region:
                region[region.mask("oak_log")] = "air"
        visits(game, "16 cut trees", 11)
        voxels.fill((-40, 63, 8), (-9, 63, 39), "dirt")
        visits(game, "32 x 32 of dirt", 1200)
        writes(game)


if __name__ == "__main__":
    main()
