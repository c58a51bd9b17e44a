"""Chooses the tiles around the camera, and dissolves from one choice to the next."""

import math

from pyglm import glm

from ecsworld.blocks.chunk_map import sight_distance
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.horizon.tables import TileTables
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.maths import Vec3
from ecsworld.render.frame import FOG_START, HAZE, Haze
from ecsworld.render.graphics import Graphics
from ecsworld.voxel.horizon.quadtree import Quadtree, select_tiles
from ecsworld.voxel.horizon.tile import CELLS
from ecsworld.voxel.layout import HEIGHT

SLACK = 16.0
"""Blocks that the eye may move before the tiles are chosen again."""
DISSOLVE_SECONDS = 0.35
CLEAR_HAZE, CLEAR_DISTANCE = 0.00012, 16_384
"""The density of the air for a horizon so far away. A nearer one has thicker air, to hide its edge."""
AIR_HEIGHT = 1500.0
"""Blocks over which the air thins to a third."""


def horizon_selection(world: World, dt: float) -> None:
    settings, view, eye = world.resource(Settings), world.resource(HorizonView), world.resource(View).eye
    if not (settings.horizon or view.distance):
        return
    tiles, reach = world.resource(Tiles), sight_distance(settings.radius)
    distance = settings.horizon if settings.horizon > reach and tiles.sampler is not None else 0
    detail, altitude = world.resource(Graphics).level.far_detail, max(eye.y - HEIGHT, 0.0)
    haze = world.resource(Haze)
    haze.density, haze.horizon = _haze_density(distance, altitude), distance
    # Cells of one block are many, and worth drawing only if they reach across the chunks' fade.
    finest = int(detail * CELLS < reach * (1 + FOG_START) / 2)
    is_same = (distance, detail, finest) == (view.distance, view.detail, view.finest)
    if is_same and (not distance or glm.distance(eye, view.center) < SLACK):
        return
    # The chunks may never catch up with an eye that flies off at the start.
    view.near_loaded |= bool(view.distance) and glm.distance(eye.xz, view.center.xz) >= SLACK
    view.has_jumped |= bool(view.shown) and glm.distance(eye.xz, view.center.xz) > distance / 2
    view.distance, view.detail, view.finest = distance, detail, finest
    view.center, view.covered_for = Vec3(eye), None
    view.tree = select_tiles(eye.x, eye.z, altitude, distance, detail, finest) if distance else Quadtree([], {}, {})
    tiles.want(HorizonView, distances := view.tree.distances)
    # These leave no hole after a jump, and stand in for its chunks.
    tiles.urgent = {*view.tree.roots, *(key for key in distances if distances[key] < reach and key.level > 1)}


def horizon_dissolve(world: World, dt: float) -> None:
    """One dissolve runs at a time, so that its two sides always fit together. With no time passing it is instant."""
    view = world.resource(HorizonView)
    if not (view.distance or view.shown or view.before):
        return
    tiles, tables = world.resource(Tiles), world.resource(TileTables)
    was_dissolving = view.progress < 1
    view.progress = min(view.progress + dt / DISSOLVE_SECONDS, 1.0) if dt else 1.0
    if view.covered_for != tiles.version:
        # A plugin may have despawned a tile that is on screen.
        at_once = not dt or view.has_jumped or not view.shown.keys() <= tables.slots.keys()
        view.has_jumped &= not tiles.urgent <= tables.slots.keys()
        if at_once or view.progress == 1:
            view.covered_for = tiles.version
            if (shown := view.tree.cover(tables.slots)) != view.shown:
                view.before, view.shown, was_dissolving = view.shown, shown, True
                view.progress = 1.0 if at_once else 0.0
    if was_dissolving:
        if view.progress == 1:
            view.before = {}
        tiles.keep(view.shown.keys() | view.before.keys())
        tables.show(view.shown, view.before if view.progress < 1 else view.shown)
    world.resource(PendingWork)["horizon_dissolve"] = view.progress < 1 or view.covered_for != tiles.version


def stop_horizon(world: World) -> None:
    """For a part that is removed."""
    if (haze := world.try_resource(Haze)) is not None:
        haze.density, haze.horizon = HAZE, 0
    world.resource(PendingWork).update(horizon=0, horizon_upload=0, horizon_dissolve=0)


def _haze_density(distance: int, altitude: float) -> float:
    """The mean along a ray from the eye down to the land."""
    if not distance:
        return HAZE
    layers = max(altitude / AIR_HEIGHT, 1e-6)
    return min(HAZE, CLEAR_HAZE * math.sqrt(CLEAR_DISTANCE / distance)) * -math.expm1(-layers) / layers
