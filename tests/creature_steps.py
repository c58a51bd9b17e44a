"""Steps for tests of creatures."""

from block_steps import app_of

from ecsworld import Creatures, Stage, Time, Vec3
from ecsworld.components import Body, Creature, Transform
from ecsworld.ecs.schedule import Schedule


def simulate(game, seconds):
    """Only the fixed steps, which is many times quicker than ticking."""
    app, time = app_of(game), game.world.resource(Time)
    for _ in range(round(seconds * 60)):
        time.elapsed += 1 / 60
        app.run_stages(Stage.FIXED_UPDATE, Stage.FIXED_UPDATE, 1 / 60)
        time.step += 1


def run_only(game, system, seconds):
    """One of the part's systems, with nothing moving."""
    world, time = game.world, game.world.resource(Time)
    [found] = [it for it in world.resource(Schedule).order()[Stage.FIXED_UPDATE] if it.name.endswith(system)]
    for _ in range(round(seconds * 60)):
        time.elapsed += 1 / 60
        found.run(world, 1 / 60)
        time.step += 1


def spawn_for(game, seconds):
    run_only(game, "creature_spawning", seconds)


def upkeep_for(game, seconds):
    run_only(game, "creature_upkeep", seconds)


def define(game, name="blob", components=None, **options):
    parts = [Body(width=0.6, height=0.9)] if components is None else components
    return game.world.resource(Creatures).add(name, parts, **options)


def places(game, name=None):
    rows = game.world.query(Creature, Transform)
    return [Vec3(transform.position) for _, (creature, transform) in rows if name in (None, creature.name)]


def put_wild(game, name, position):
    entity = game.world.resource(Creatures).spawn(name, position)
    game.world.get(entity, Creature).wild = True
    return entity


def travel(game, position):
    game.teleport(position)
    game.settle()
    upkeep_for(game, 2)
