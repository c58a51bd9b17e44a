"""Spawns the model or places the blocks, and a camera that has all of it in view."""

import math
from itertools import product

import numpy as np

from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Camera, Prop, Transform
from ecsworld.components.viewer import Orbit
from ecsworld.core.events import Started
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.gltf import posed
from ecsworld.maths import Array, Vec3, heading, linear_part
from ecsworld.props.assets import Models
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.render.frame import FOG_START
from ecsworld.viewer.subject import ViewerSubject
from ecsworld.voxel.layout import MAX_RADIUS, SIZE
from ecsworld.voxel.region import Region

PIVOT = Vec3(8, 128, 8)
DIAGONAL = 4.0
"""Every model is scaled to this, in blocks, which suits the nearest shadow map."""
FIELD_OF_VIEW = 30.0
BLOCK_FIELD_OF_VIEW = 45.0
"""Wider, since blocks cannot be scaled, and what is far away loses its shadows and its plants."""
BLOCK_ANGLES = (35.0, -25.0)
BLOCK_ZOOM_OUT = 1.5
FILL = 0.9
"""The fraction of the view that the model's bounding box takes up."""
ONE_SIDED = 0.9
"""The fraction of a model's area that must face one way for it to have a front."""


def show_subject(world: World, _: Started) -> None:
    shown = world.resource(ViewerSubject).shown
    if isinstance(shown, Region):
        _show_blocks(world, shown)
    else:
        _show_model(world, shown)


def _show_blocks(world: World, region: Region) -> None:
    size = np.array(region.size)
    low = np.array(PIVOT, int) - size // 2
    world.resource(Voxels).write(low, region)
    rig = Orbit(None, Vec3(*low + size / 2), *BLOCK_ANGLES, 0)
    _add_camera(world, rig, size, BLOCK_FIELD_OF_VIEW)
    # All of it must stay nearer than the fog.
    rig.furthest = rig.distance * BLOCK_ZOOM_OUT + 4
    settings = world.resource(Settings)
    settings.radius = min(math.ceil((rig.furthest + math.hypot(*size) / 2) / FOG_START / SIZE) + 1, MAX_RADIUS)
    settings.radius_chosen = True


def _show_model(world: World, prepared: PreparedModel) -> None:
    low, high = prepared.bounds
    size = high - low
    scale = DIAGONAL / (math.hypot(*size) or 1)
    world.resource(Models).add_loaded(prepared)
    prop = world.spawn(Prop(prepared.model.path), Transform(PIVOT - Vec3(*(low + high) / 2 * scale), scale=scale))
    _add_camera(world, Orbit(prop, PIVOT, *_view_angles(prepared, size), 0), size * scale, FIELD_OF_VIEW)


def _add_camera(world: World, rig: Orbit, size: Array, field_of_view: float) -> None:
    """It sets the rig's distance."""
    screen = world.resource(Screen)
    rotation, corners = heading(rig.yaw, rig.pitch), np.array(list(product((-0.5, 0.5), repeat=3))) * size
    right, up, back = (corners @ linear_part(rotation, Vec3(1))).T
    slope = math.tan(math.radians(field_of_view) / 2) * FILL
    distance = (back + np.maximum(np.abs(right) * screen.height / screen.width, np.abs(up)) / slope).max()
    rig.distance = max(float(distance), Orbit.NEAREST)
    rig.furthest = max(rig.furthest, rig.distance)
    world.spawn(Transform(rig.pivot + rotation * Vec3(0, 0, rig.distance), rotation), Camera(field_of_view), rig)


def _view_angles(prepared: PreparedModel, size: Array) -> tuple[float, float]:
    """Yaw and pitch. A flat model is seen nearly face on."""
    thinnest = int(size.argmin()) if size.min() < 0.12 * np.median(size) else None
    yaw, pitch = {0: (78.0, -8.0), 1: (14.0, -55.0), 2: (10.0, -6.0), None: (28.0, -17.0)}[thinnest]
    # From behind, a one-sided face would be invisible.
    if thinnest is not None and _mean_normal(prepared)[thinnest] < -ONE_SIDED:
        return (yaw, -pitch) if thinnest == 1 else (yaw + 180, pitch)
    return yaw, pitch


def _mean_normal(prepared: PreparedModel) -> Array:
    """Weighted by area. It is near zero for a closed mesh."""
    model, total, area = prepared.model, np.zeros(3), 0.0
    for part in prepared.parts:
        geometry = posed(model, part.node, prepared.geometries[part.geometry])
        if geometry.mode == "triangles":
            linear = np.identity(3) if part.skinned else (model.rest[part.node] @ part.copy)[:3, :3]
            a, b, c = (geometry.positions @ linear.T)[geometry.indices.reshape(-1, 3).T]
            normals = np.cross(b - a, c - a) * (-1 if np.linalg.det(linear) < 0 else 1)
            total, area = total + normals.sum(axis=0), area + np.linalg.norm(normals, axis=1).sum()
    return total / (area or 1)
