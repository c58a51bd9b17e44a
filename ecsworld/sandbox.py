"""The sandbox's table of contents: the built-in plugins, in order, and what each registers."""

from ecsworld.app import App
from ecsworld.components import Body, Chunk, Collider, Light, Material, Parent, Primitive, Prop, Transform
from ecsworld.components.chunks import GpuMesh, MeshJob, Walls
from ecsworld.components.props import Fitting
from ecsworld.components.wander import Wander
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.editing.dropping import Drops
from ecsworld.editing.editor import Editor
from ecsworld.editing.live_models import LiveModels
from ecsworld.editing.live_scene import LiveScene
from ecsworld.editing.live_sky import LiveSky
from ecsworld.events import PropBuilt, PropFailed, Started
from ecsworld.paths import ASSETS
from ecsworld.props.api import Props
from ecsworld.props.colliders import Colliders
from ecsworld.props.library import Models
from ecsworld.props.physics import Physics
from ecsworld.props.placements import Placements
from ecsworld.render.blending import BlendQueue
from ecsworld.render.casters import Casters
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.frame import FrameUniforms
from ecsworld.render.gpu_model import GpuModels
from ecsworld.render.lamp_shadow import LampShadow
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.light_volume import LightVolume
from ecsworld.render.programs import Programs
from ecsworld.render.prop_pass import PropPass
from ecsworld.render.prop_queue import BlendedProps, PropQueue, SolidProps
from ecsworld.render.prop_tables import PropTables
from ecsworld.render.queue import VoxelQueue
from ecsworld.render.sky_pass import SkyPass
from ecsworld.render.stale import StaleSpace
from ecsworld.render.sun_shadows import SunShadows
from ecsworld.render.targets import Targets
from ecsworld.render.triangle_order import TriangleOrders
from ecsworld.render.voxel_pass import VoxelPass
from ecsworld.resources.aim import Aim
from ecsworld.resources.bindings import EDITING_KEYS, KEYS
from ecsworld.resources.blocks import Blocks
from ecsworld.resources.chunk_map import ChunkMap
from ecsworld.resources.graphics import Graphics
from ecsworld.resources.input import Devices, Input
from ecsworld.resources.opening import Opening
from ecsworld.resources.pictures import PictureRequests
from ecsworld.resources.providing import provide_all
from ecsworld.resources.solids import Solids
from ecsworld.resources.terrains import Terrains
from ecsworld.resources.time import Time
from ecsworld.resources.transforms import Transforms
from ecsworld.resources.view import View
from ecsworld.resources.voxels import Voxels
from ecsworld.scene.spawning import OpenScene
from ecsworld.systems.aiming import aiming
from ecsworld.systems.animation import animation
from ecsworld.systems.blend_sorting import blend_sorting
from ecsworld.systems.building import building
from ecsworld.systems.chunk_streaming import chunk_removed, chunk_streaming
from ecsworld.systems.colliders import collider_added, collider_removed, colliders
from ecsworld.systems.daytime import daytime
from ecsworld.systems.debug_overlay import DebugReport, debug_overlay
from ecsworld.systems.editor_hud import editor_hud
from ecsworld.systems.eyes import eyes
from ecsworld.systems.file_drops import file_drops
from ecsworld.systems.frame_uniforms import frame_uniforms
from ecsworld.systems.gpu_upload import gpu_mesh_removed, gpu_upload, walls_added, walls_removed
from ecsworld.systems.hotbar import hotbar
from ecsworld.systems.hud import hud, hud_keys
from ecsworld.systems.input import read_input
from ecsworld.systems.lamps import lamps, light_added, light_moved, light_removed
from ecsworld.systems.levelling import Levellers, fitting_added, fitting_removed, levelling
from ecsworld.systems.look import look
from ecsworld.systems.meshing import job_removed, meshing
from ecsworld.systems.model_upload import model_upload
from ecsworld.systems.movement import movement
from ecsworld.systems.outline import outline
from ecsworld.systems.pause import pause
from ecsworld.systems.physics import body_removed, physics
from ecsworld.systems.pictures import picture_key, pictures
from ecsworld.systems.posing import posing
from ecsworld.systems.present import post_processing, present
from ecsworld.systems.prop_editing import Handling, no_block_aim, prop_editing
from ecsworld.systems.prop_lighting import prop_lighting
from ecsworld.systems.props import prop_bounds, props, refit, transform_swapped, unwatch, watch
from ecsworld.systems.quality import AutoQuality, quality
from ecsworld.systems.reloading import model_watching, reloading, start_watching
from ecsworld.systems.render import render
from ecsworld.systems.render_queue import render_queue
from ecsworld.systems.riding import riding
from ecsworld.systems.scene import open_scene, report_failure, report_warnings
from ecsworld.systems.scene_advice import advise
from ecsworld.systems.selection import selection
from ecsworld.systems.shadow import shadow
from ecsworld.systems.spawning import rescue, spawn_player
from ecsworld.systems.transforms import relink, transform_added, transform_removed, transforms
from ecsworld.systems.view import view
from ecsworld.systems.wandering import wander_removed, wandering
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel.definitions import read_block_table
from ecsworld.voxel.landscape import Landscape
from ecsworld.voxel.store import VoxelStore
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.plain import FlatTerrain, VoidTerrain


def controls(app: App) -> None:
    app.add_resource(Devices())
    app.add_resource(Input(app.resource(Ledger), app.resource(Devices), app.resource(Time)))
    for action, keys in KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(read_input, Stage.INPUT, name="input")
    app.add_system(pause, Stage.INPUT, after="input")


def hierarchy(app: App) -> None:
    app.add_resource(Transforms())
    app.add_resource(View())
    app.on_add(Transform, transform_added)
    app.on_remove(Transform, transform_removed)
    app.on_add(Parent, relink)
    app.on_remove(Parent, relink)
    app.add_system(transforms, Stage.TRANSFORM)
    app.add_system(view, Stage.TRANSFORM, after=transforms)


def voxels(app: App) -> None:
    blocks, terrains = Blocks(app.resource(Ledger)), Terrains(app.resource(Ledger))
    app.add_resource(blocks)
    app.add_resource(terrains)
    for block in read_block_table(ASSETS / "blocks.toml"):
        blocks.add(block)
    terrains.register("default", DefaultTerrain)
    terrains.register("classic", ClassicTerrain)
    terrains.register("flat", FlatTerrain)
    terrains.register("void", VoidTerrain)

    def store(world: World) -> VoxelStore:
        opening = world.resource(Opening)
        terrain = terrains[opening.terrain](opening.seed, blocks.id)
        return VoxelStore(Landscape(terrain, blocks.states, blocks.id("stone")))

    app.provide(VoxelStore, store)
    provide_all(app, Voxels, Solids, ChunkMap)
    app.on_remove(Chunk, chunk_removed)
    app.on_remove(MeshJob, job_removed)
    app.add_system(chunk_streaming, Stage.STREAMING)
    app.add_system(meshing, Stage.MESHING)


def bodies(app: App) -> None:
    app.add_system(physics, Stage.FIXED_UPDATE)


def player(app: App) -> None:
    app.add_resource(Aim())
    app.on(Started, spawn_player)
    app.add_system(look, Stage.INPUT, after=pause)
    app.add_system(movement, Stage.FIXED_UPDATE, before=physics)
    app.add_system(rescue, Stage.UPDATE)
    app.add_system(aiming, Stage.UPDATE)
    app.add_system(hotbar, Stage.UPDATE, after=aiming)
    app.add_system(building, Stage.UPDATE, after=hotbar)
    app.add_system(eyes, Stage.TRANSFORM, after=riding, before=transforms)


def animals(app: App) -> None:
    app.add_component(Wander)
    app.on_remove(Wander, wander_removed)
    app.add_system(wandering, Stage.FIXED_UPDATE, before=physics)


def sky(app: App) -> None:
    app.add_system(daytime, Stage.UPDATE)


def models(app: App) -> None:
    provide_all(app, StaleSpace, PropTables, Models, Placements)
    app.provide(Props, lambda world: Props(world, world.resource(Placements)))
    for kind in (Prop, Primitive, Material):
        app.on_add(kind, watch)
        app.on_remove(kind, unwatch)
    app.on_add(Fitting, refit)
    app.on_remove(Fitting, refit)
    app.on_add(Transform, transform_swapped)
    app.on_remove(Transform, transform_swapped)
    app.add_system(animation, Stage.UPDATE)
    app.add_system(props, Stage.TRANSFORM, before=transforms)
    app.add_system(posing, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(prop_bounds, Stage.TRANSFORM, after=transforms)


def collision(app: App) -> None:
    provide_all(app, Colliders)
    app.provide(Physics, lambda world: Physics(world.resource(Voxels), world.resource(Colliders)))
    app.on_add(Collider, collider_added)
    app.on_remove(Collider, collider_removed)
    app.on_remove(Body, body_removed)
    app.add_system(colliders, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(riding, Stage.TRANSFORM, after=posing, before=transforms)


def ground(app: App) -> None:
    provide_all(app, Levellers)
    app.on_add(Fitting, fitting_added)
    app.on_remove(Fitting, fitting_removed)
    app.add_system(levelling, Stage.TRANSFORM, after=transforms)


def scene(app: App) -> None:
    provide_all(app, OpenScene)
    app.on(Started, open_scene)
    app.on(PropFailed, report_failure)
    app.on(PropBuilt, report_warnings)
    app.on(PropBuilt, advise)


def rendering(app: App) -> None:
    provide_all(app, Graphics, AutoQuality, Programs, Targets, FrameUniforms, SkyPass, PictureRequests, Canvas)
    provide_all(app, ChunkTables, VoxelQueue, VoxelPass, BlendQueue, TriangleOrders)
    provide_all(app, GpuModels, SolidProps, BlendedProps, PropPass, LightVolume, Lamps, LampUniforms)
    provide_all(app, PropQueue, Casters, SunShadows, LampShadow)
    app.on_remove(GpuMesh, gpu_mesh_removed)
    app.on_add(Walls, walls_added)
    app.on_remove(Walls, walls_removed)
    app.on_add(Light, light_added)
    app.on_remove(Light, light_removed)
    app.on_add(Transform, light_moved)
    app.on_remove(Transform, light_moved)
    app.add_system(quality, Stage.STREAMING, before=chunk_streaming)
    app.add_system(gpu_upload, Stage.UPLOAD)
    app.add_system(model_upload, Stage.UPLOAD)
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


def interface(app: App) -> None:
    app.add_resource(DebugReport())
    app.add_system(hud_keys, Stage.INPUT, after="input")
    app.add_system(picture_key, Stage.INPUT, after="input")
    app.add_system(outline, Stage.UI, after=pictures, before=post_processing)
    app.add_system(hud, Stage.UI, after=post_processing, before=present)
    app.add_system(debug_overlay, Stage.UI, after=hud, before=present)


def live_reload(app: App) -> None:
    provide_all(app, LiveScene, LiveModels, LiveSky)
    app.on(Started, start_watching)
    app.add_system(reloading, Stage.INPUT)
    app.add_system(model_watching, Stage.TRANSFORM, after=props)


def editing(app: App) -> None:
    provide_all(app, Editor, Drops)
    app.add_resource(Handling())
    for action, keys in EDITING_KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(file_drops, Stage.INPUT, after=(look, reloading))
    app.add_system(prop_editing, Stage.INPUT, after=file_drops)
    app.add_system(no_block_aim, Stage.UPDATE, after=aiming, before=hotbar)
    app.add_system(selection, Stage.UI, after=pictures, before=post_processing)
    app.add_system(editor_hud, Stage.UI, after=post_processing, before=present)


PLUGINS = (
    controls,
    hierarchy,
    voxels,
    bodies,
    models,
    collision,
    ground,
    scene,
    player,
    animals,
    sky,
    rendering,
    interface,
    live_reload,
    editing,
)
