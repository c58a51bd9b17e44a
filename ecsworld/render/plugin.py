"""Everything that draws the world."""

from ecsworld.blocks.events import ChunksChanged
from ecsworld.components import Light, Transform
from ecsworld.components.blocks import InViewRange
from ecsworld.components.render import ChunkVisibility, GpuMesh, MeshJob
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap, track_changes
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.providing import provide_all
from ecsworld.core.ticker import Ticker
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.render.auto_quality import AutoQuality
from ecsworld.render.blended.order import BlendQueue
from ecsworld.render.blended.triangle_order import TriangleOrders
from ecsworld.render.chunks.cave_pass import CavePass, CaveSpans
from ecsworld.render.chunks.crossed_quads import CrossedQuads
from ecsworld.render.chunks.lamplit import LamplitVoxels
from ecsworld.render.chunks.mesh_queue import MeshQueue
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.frame import FrameUniforms, Haze, LandShadows, Overcast
from ecsworld.render.graphics import Graphics
from ecsworld.render.hooks import DrawHooks, PictureRequests, shows_world
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.particles.particle_pass import ParticlePass, ParticleQueue
from ecsworld.render.programs import Programs, create_canvas
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.render.props.instances import Batches, InstanceTextures, PropInstances
from ecsworld.render.props.light_volume import LightVolume
from ecsworld.render.props.prop_pass import PropPass
from ecsworld.render.props.queue import BlendedProps, PropQueue, SolidProps
from ecsworld.render.shadows.casters import Casters
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions
from ecsworld.render.shadows.lamp_shadows import LampShadows
from ecsworld.render.shadows.sun_shadows import SunShadows
from ecsworld.render.sky.sky_pass import SkyPass
from ecsworld.render.targets import Targets
from ecsworld.systems.render.blend_sorting import blend_sorting
from ecsworld.systems.render.frame_uniforms import frame_uniforms
from ecsworld.systems.render.gpu_upload import gpu_mesh_removed, gpu_upload, visibility_added, visibility_removed
from ecsworld.systems.render.lamps import lamp_shadows, lamps, light_moved
from ecsworld.systems.render.meshing import (
    chunk_entered_view,
    chunk_left_view,
    job_removed,
    meshing,
    queue_changed_chunks,
    start_meshing,
    stop_meshing,
)
from ecsworld.systems.render.messages import messages
from ecsworld.systems.render.model_upload import model_upload
from ecsworld.systems.render.particle_queue import particle_queue
from ecsworld.systems.render.present import pictures, post_processing, present
from ecsworld.systems.render.prop_instances import prop_instances
from ecsworld.systems.render.prop_lighting import prop_lighting
from ecsworld.systems.render.quality import quality
from ecsworld.systems.render.render import render
from ecsworld.systems.render.render_queue import render_queue
from ecsworld.systems.render.shader_reloading import mark_shaders_changed, shader_reloading
from ecsworld.systems.render.shadow import shadow
from ecsworld.ui.canvas import Canvas

requires = ("ecsworld.hierarchy", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, Graphics, AutoQuality, Programs, Targets, FrameUniforms, Haze, Overcast, SkyPass, PictureRequests)
    app.provide(Canvas, lambda world: create_canvas(world.resource(Programs)))
    provide_all(app, MeshQueue, ChunkTables, VoxelQueue, LamplitVoxels, VoxelPass, BlendQueue, TriangleOrders)
    provide_all(app, CaveSpans, CavePass, CrossedQuads, ParticleQueue, ParticlePass)
    provide_all(app, GpuModels, Batches, PropInstances, InstanceTextures, LightVolume)
    provide_all(app, PropQueue, SolidProps, BlendedProps, PropPass)
    provide_all(app, DrawHooks, Lamps, LampUniforms, DirtyShadowRegions, Casters, SunShadows, LampShadows, LandShadows)
    app.on(ChunksChanged, queue_changed_chunks)
    app.on_add(InViewRange, chunk_entered_view)
    app.on_remove(InViewRange, chunk_left_view)
    app.on_remove(MeshJob, job_removed)
    app.on_remove(GpuMesh, gpu_mesh_removed)
    app.on_add(ChunkVisibility, visibility_added)
    app.on_remove(ChunkVisibility, visibility_removed)
    track_changes(app, Light, lambda world: world.resource(Lamps).changed)
    on_swap(app, Transform, light_moved)
    app.on(FilesChanged, mark_shaders_changed)
    app.add_system(quality, Stage.TRANSFORM)  # Before streaming, since it may change the radius.
    app.add_system(meshing, Stage.MESHING, after="chunk_changes", run_if=lambda world: world.resource(Ticker).draws)
    app.add_system(gpu_upload, Stage.UPLOAD)
    app.add_system(model_upload, Stage.UPLOAD)
    app.add_system(prop_instances, Stage.UPLOAD)
    app.add_system(shader_reloading, Stage.UPLOAD)
    app.add_system(lamp_shadows, Stage.UPLOAD, after=(gpu_upload, model_upload, prop_instances))
    app.add_system(render_queue, Stage.RENDER_QUEUE)
    app.add_system(blend_sorting, Stage.RENDER_QUEUE, after=render_queue)
    app.add_system(prop_lighting, Stage.RENDER_QUEUE, after=render_queue)
    app.add_system(lamps, Stage.RENDER_QUEUE, after=render_queue)
    app.add_system(frame_uniforms, Stage.RENDER_QUEUE)
    app.add_system(particle_queue, Stage.RENDER_QUEUE)
    app.add_system(shadow, Stage.SHADOW)
    app.add_system(render, Stage.RENDER, run_if=shows_world)
    app.add_system(pictures, Stage.UI)
    app.add_system(post_processing, Stage.UI, after=pictures)
    app.add_system(messages, Stage.UI, name="message_drawing", after=post_processing)
    app.add_system(present, Stage.UI, after=messages)

    start_meshing(app.world)
    app.resource(Ownership).on_revoke(lambda: stop_meshing(app.world))
