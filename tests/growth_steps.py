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
    names = {name.partition("[")[0] for name in region.palette if name}
    wanted = [name for name in names if name.endswith(suffix)]
    return set(region.positions(region.mask(*wanted))) if wanted else set()
