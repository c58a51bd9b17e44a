"""Lets minutes of growth pass without running the rest of the game."""

from block_steps import step

from ecsworld import Commands, Time
from ecsworld.growth.pending import PendingGrowth
from ecsworld.history.history import History
from ecsworld.history.jobs import EditJobs
from ecsworld.systems.growth.growth import growth


def wait(game, seconds):
    world = game.world
    time, visits = world.resource(Time), world.resource(PendingGrowth).visits
    end = time.elapsed + seconds
    growth(world, 0)
    while visits and visits[0][0] <= end:
        time.elapsed = max(time.elapsed, visits[0][0])
        growth(world, 0)
    time.elapsed = end
    step(game)


def command(game, text):
    """Runs it to its end."""
    said = game.world.resource(Commands).run(text)
    game.world.resource(EditJobs).finish()
    return said


def undo(game):
    said = game.world.resource(History).undo()
    game.world.resource(EditJobs).finish()
    return said


def redo(game):
    said = game.world.resource(History).redo()
    game.world.resource(EditJobs).finish()
    return said


def is_idle(game):
    return not game.world.resource(PendingGrowth).visits


def found(game, suffix, low=(-16, 60, -24), high=(24, 90, 16)):
    """The cells of the blocks whose names end so."""
    region = game.voxels.read(low, high)
    wanted = [n for n, name in enumerate(region.palette) if name and name.partition("[")[0].endswith(suffix)]
    return {
        (x + low[0], y + low[1], z + low[2])
        for n in wanted
        for x, y, z in zip(*(axis.tolist() for axis in (region.cells == n).nonzero()), strict=True)
    }
