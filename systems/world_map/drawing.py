"""Asks for the tiles that the open map shows, paints each as it is built, and draws them."""

from dataclasses import astuple
from itertools import product
from time import perf_counter

from ecsworld.components.horizon import TileLand
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.horizon.block_colors import BlockColors
from ecsworld.horizon.tiles import Tiles
from ecsworld.render.targets import Targets
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel.horizon.tile import TREE_LEVELS, TileKey, TileSurface
from ecsworld.world_map.painting import boxes_over, paint_tile
from ecsworld.world_map.pictures import MapPictures
from ecsworld.world_map.screen import MapScreen, shown_map

PAINT_SECONDS = 0.006
"""Of each frame. The game is paused, so it can spare more than streaming's usual share."""
_Surfaces = dict[TileKey, TileSurface]


def map_tiles(world: World, dt: float) -> None:
    if (screen := shown_map(world)) is not None and screen.wanted_for != (view := astuple(screen.view)):
        screen.wanted_for, wanted = view, screen.view.wanted()
        if set(wanted) != set(screen.wanted):
            screen.wanted = wanted
            screen.painted = {key: screen.painted[key] for key in wanted if key in screen.painted}
            world.resource(Tiles).want(MapScreen, wanted)


def map_painting(world: World, dt: float) -> None:
    screen, pending = shown_map(world), world.resource(PendingWork)
    if screen is None:
        pending["map"] = 0
        return
    pictures = world.resource(MapPictures)
    if screen.painted_for is None:
        pictures.clear()  # The land may have changed since the map was last open.
    before, surfaces = screen.painted_for or {}, _built_surfaces(world, screen.wanted)
    screen.painted_for = surfaces
    if not pending.get("map") and all(before.get(key) is surface for key, surface in surfaces.items()):
        return
    pictures.keep(screen.wanted)
    due, colors = _out_of_date(surfaces, screen), world.resource(BlockColors).current()
    deadline, lockstep = perf_counter() + PAINT_SECONDS, world.resource(Time).lockstep
    while due and (lockstep or perf_counter() < deadline):
        key, around = due.pop(0)
        pictures.add(key, paint_tile(key, around[key], boxes_over(key, around.items()), colors))
        screen.painted[key], world.resource(Screen).stale = tuple(around.values()), True
    pending["map"] = len(due)


def map_drawing(world: World, dt: float) -> None:
    if (screen := shown_map(world)) is not None:
        world.resource(Targets).output.bind()
        world.resource(MapPictures).draw(screen.view, world.resource(Canvas).color("panel"))


def _built_surfaces(world: World, keys: list[TileKey]) -> _Surfaces:
    entities = world.resource(Tiles).entities
    lands = ((key, world.try_get(entities[key], TileLand)) for key in keys if key in entities)
    return {key: land.surface for key, land in lands if land is not None}


def _out_of_date(surfaces: _Surfaces, screen: MapScreen) -> list[tuple[TileKey, _Surfaces]]:
    """Each with its surface, and those of the neighbours whose trees may hang over it. The unpainted come first."""
    due = []
    for key in surfaces:
        steps = (-1, 0, 1) if key.level < TREE_LEVELS else (0,)
        near = (TileKey(key.level, key.x + dx, key.z + dz) for dx, dz in product(steps, steps))
        around = {each: surfaces[each] for each in near if each in surfaces}
        before = screen.painted.get(key, ())
        if not all(any(surface is old for old in before) for surface in around.values()):
            due.append((key, around))
    return sorted(due, key=lambda each: each[0] in screen.painted)
