"""The `horizon` part."""

from ecsworld.components.horizon import GpuTile, HorizonTile, TileJob, TileLand
from ecsworld.components.render import ChunkVisibility
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.core.ticker import Ticker
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.horizon.block_colors import BlockColors
from ecsworld.horizon.builds.survey import BuildSurvey
from ecsworld.horizon.drawn_chunks import DrawnChunks
from ecsworld.horizon.far_props import FarProps
from ecsworld.horizon.horizon_pass import HorizonPass
from ecsworld.horizon.large_props import LargeProps
from ecsworld.horizon.patches import TilePatches
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.horizon.shadows import ShadowCasting
from ecsworld.horizon.tables import TileTables
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.render.hooks import DrawHooks, shows_world
from ecsworld.systems.horizon.building import (
    despawn_tiles,
    gpu_tile_removed,
    tile_building,
    tile_job_removed,
    tile_removed,
    tile_upload,
)
from ecsworld.systems.horizon.builds import horizon_builds
from ecsworld.systems.horizon.drawing import (
    chunk_meshes_changed,
    draw_backdrop,
    draw_far_depth,
    draw_over_clouds,
    draw_stand_ins,
    horizon_queue,
    horizon_render,
)
from ecsworld.systems.horizon.props import horizon_props
from ecsworld.systems.horizon.selection import horizon_dissolve, horizon_selection, stop_horizon
from ecsworld.systems.horizon.shadows import casting_tile_removed, horizon_shadows, stop_shadows, tile_land_added

requires = ("ecsworld.voxels", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, Tiles, TilePatches, BuildSurvey, BlockColors, HorizonView)
    provide_all(app, TileTables, DrawnChunks, HorizonQueue, HorizonPass)
    provide_all(app, ShadowCasting, LargeProps, FarProps)
    app.on_add(TileLand, tile_land_added)
    app.on_remove(HorizonTile, casting_tile_removed)
    app.on_remove(HorizonTile, tile_removed)
    app.on_remove(TileJob, tile_job_removed)
    app.on_remove(GpuTile, gpu_tile_removed)
    app.on_add(ChunkVisibility, chunk_meshes_changed)
    app.on_remove(ChunkVisibility, chunk_meshes_changed)
    app.add_system(horizon_selection, Stage.MESHING, after="meshing", run_if=_draws)
    app.add_system(tile_building, Stage.MESHING, name="horizon_building", after=horizon_selection, run_if=_draws)
    app.add_system(horizon_builds, Stage.MESHING, after=horizon_selection, before=tile_building, run_if=_draws)
    app.add_system(tile_upload, Stage.UPLOAD, name="horizon_upload")
    app.add_system(horizon_dissolve, Stage.UPLOAD, after=tile_upload)
    app.add_system(horizon_shadows, Stage.UPLOAD, after=horizon_dissolve)
    app.add_system(horizon_queue, Stage.RENDER_QUEUE, after="frame_uniforms")
    app.add_system(horizon_props, Stage.RENDER_QUEUE, after=horizon_queue)
    app.add_system(horizon_render, Stage.RENDER, before="render", run_if=shows_world)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.depth, lambda: draw_far_depth(app.world))
    hooks.add(hooks.over_clouds, lambda: draw_over_clouds(app.world))
    hooks.add(hooks.solid, lambda: draw_stand_ins(app.world))
    hooks.add(hooks.backdrop, lambda: draw_backdrop(app.world))
    app.resource(Ownership).on_revoke(lambda: stop_horizon(app.world))
    app.resource(Ownership).on_revoke(lambda: stop_shadows(app.world))
    app.resource(Ownership).on_revoke(lambda: despawn_tiles(app.world))


def _draws(world: World) -> bool:
    return world.resource(Ticker).draws
