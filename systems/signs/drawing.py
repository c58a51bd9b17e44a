"""Keeps the signs' text up to date, and draws it."""

from ecsworld.components.signs import Sign
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.signs.boards import SignBoards
from ecsworld.signs.index import SignIndex
from ecsworld.signs.sign_pass import SignPass


def sign_indexing(world: World, dt: float) -> None:
    if (index := world.resource(SignIndex)).changed:
        index.update()


def sign_moved(world: World, entity: Entity, *_: object) -> None:
    """Its AtBlock has come or gone."""
    if world.try_get(entity, Sign) is not None:
        world.resource(SignIndex).changed[entity] = None


def sign_queue(world: World, dt: float) -> None:
    boards, eye = world.resource(SignBoards), world.resource(View).eye
    if world.resource(SignIndex).chunks or boards.texts:
        boards.update(eye)
    if boards.texts:
        signs = world.resource(SignPass)
        signs.prepare(eye, world.resource(Workers).deadline(dt))
        # What is left waits for the next frame, which a paused game must draw too.
        world.resource(Screen).stale |= bool(signs.waiting)


def draw_signs(world: World) -> None:
    if world.resource(SignBoards).texts:
        world.resource(SignPass).draw(world.resource(View).eye)
