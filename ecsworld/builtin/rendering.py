"""Everything that draws the world."""

from ecsworld.app import App
from ecsworld.components import Light, Transform
from ecsworld.components.chunks import GpuMesh, Walls
from ecsworld.ecs.schedule import Stage
from ecsworld.render.blending import BlendQueue
from ecsworld.render.casters import Casters
from ecsworld.render.cave_pass import CavePass, CaveSpans
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.frame import FrameUniforms
from ecsworld.render.gpu_model import GpuModels
from ecsworld.render.hooks import DrawHooks
from ecsworld.render.lamp_shadow import LampShadow
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.light_volume import LightVolume
from ecsworld.render.programs import Programs
from ecsworld.render.prop_pass import PropPass
from ecsworld.render.prop_queue import BlendedProps, PropQueue, SolidProps
from ecsworld.render.queue import VoxelQueue
from ecsworld.render.sky_pass import SkyPass
from ecsworld.render.sun_shadows import SunShadows
from ecsworld.render.targets import Targets
from ecsworld.render.triangle_order import TriangleOrders
from ecsworld.render.voxel_pass import VoxelPass
from ecsworld.resources.graphics import Graphics
from ecsworld.resources.pictures import PictureRequests
from ecsworld.resources.providing import provide_all
from ecsworld.systems.blend_sorting import blend_sorting
from ecsworld.systems.frame_uniforms import frame_uniforms
from ecsworld.systems.gpu_upload import gpu_mesh_removed, gpu_upload, walls_added, walls_removed
from ecsworld.systems.lamps import lamps, light_added, light_moved, light_removed
from ecsworld.systems.model_upload import model_upload
from ecsworld.systems.pictures import pictures
from ecsworld.systems.present import post_processing, present
from ecsworld.systems.prop_lighting import prop_lighting
from ecsworld.systems.quality import AutoQuality, quality
from ecsworld.systems.render import render
from ecsworld.systems.render_queue import render_queue
from ecsworld.systems.shader_reloading import shader_reloading
from ecsworld.systems.shadow import shadow
from ecsworld.ui.canvas import Canvas

requires = ("ecsworld.hierarchy", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, Graphics, AutoQuality, Programs, Targets, FrameUniforms, SkyPass, PictureRequests, Canvas)
    provide_all(app, ChunkTables, VoxelQueue, VoxelPass, BlendQueue, TriangleOrders)
    provide_all(app, CaveSpans, CavePass)
    provide_all(app, GpuModels, SolidProps, BlendedProps, PropPass, LightVolume, Lamps, LampUniforms)
    provide_all(app, DrawHooks, PropQueue, Casters, SunShadows, LampShadow)
    app.on_remove(GpuMesh, gpu_mesh_removed)
    app.on_add(Walls, walls_added)
    app.on_remove(Walls, walls_removed)
    app.on_add(Light, light_added)
    app.on_remove(Light, light_removed)
    app.on_add(Transform, light_moved)
    app.on_remove(Transform, light_moved)
    app.add_system(quality, Stage.TRANSFORM)  # Before streaming, since it may change the radius.
    app.add_system(gpu_upload, Stage.UPLOAD)
    app.add_system(model_upload, Stage.UPLOAD)
    app.add_system(shader_reloading, Stage.UPLOAD)
    app.add_system(render_queue, Stage.RENDER_QUEUE)
    app.add_system(blend_sorting, Stage.RENDER_QUEUE, after=render_queue)
    app.add_system(prop_lighting, Stage.RENDER_QUEUE, after=render_queue)
    app.add_system(lamps, Stage.RENDER_QUEUE)
    app.add_system(frame_uniforms, Stage.RENDER_QUEUE)
    app.add_system(shadow, Stage.SHADOW)
    app.add_system(render, Stage.RENDER)
    app.add_system(pictures, Stage.UI)
    app.add_system(post_processing, Stage.UI, after=pictures)
    app.add_system(present, Stage.UI, after=post_processing)
