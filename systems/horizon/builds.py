"""Summarises what has been built, while any tile of far land is wanted."""

from ecsworld.compiling import COMPILING
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.horizon.builds.survey import PENDING, BuildSurvey
from ecsworld.horizon.tiles import Tiles


def horizon_builds(world: World, dt: float) -> None:
    if world.resource(Tiles).wanted and "horizon_builds" not in COMPILING:
        world.resource(BuildSurvey).update(world.resource(View).eye, world.resource(Workers).deadline(dt))
    else:
        world.resource(PendingWork)[PENDING] = 0
