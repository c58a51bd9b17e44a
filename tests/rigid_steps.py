"""Spawning rigid bodies, and looking at them."""

from ecsworld import Collided, Mesh, Vec3
from ecsworld.components import Prop, RigidBody, Transform
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies

CUBE, BALL = Mesh.box(1), Mesh.sphere(0.5)


def drop(game, position, model=CUBE, *components, rotation=None, scale=1, **fields):
    """It moves from the next tick on."""
    entity = game.world.spawn(Transform(position, rotation, scale), Prop(model), RigidBody(**fields), *components)
    game.settle()
    return entity


def place(game, entity):
    return Vec3(game.world.get(entity, Transform).position)


def rigid(game, entity):
    return game.world.get(entity, RigidBody)


def path(game, entity, ticks):
    places = []
    for _ in range(ticks):
        game.tick()
        places.append(place(game, entity))
    return places


def moving(game):
    return game.world.resource(RigidBodies).swept_boxes(moved_only=True)[0].tolist()


def sleep(game, most=900):
    """Ticks until no rigid body moves."""
    game.tick(2)
    for _ in range(most):
        if not moving(game):
            return
        game.tick()
    raise AssertionError(f"Still moving: {[(entity, place(game, entity)) for entity in moving(game)]}")


def listening(hits):
    """A plugin that lists the Collided events."""

    def setup(app):
        app.on(Collided, lambda world, event: hits.append(event))

    return setup
