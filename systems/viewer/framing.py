"""Spawns the model, and a camera that has all of it in view."""

import math
from itertools import product

import numpy as np

from ecsworld.components import Camera, Prop, Transform
from ecsworld.components.viewer import Orbit
from ecsworld.core.events import Started
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.gltf import posed
from ecsworld.maths import Array, Vec3, heading, linear_part
from ecsworld.props.assets import Models
from ecsworld.props.models.prepared import PreparedModel

PIVOT = Vec3(8, 128, 8)
DIAGONAL = 4.0
"""Every model is scaled to this, in blocks, which suits the nearest shadow map."""
FIELD_OF_VIEW = 30.0
FILL = 0.9
"""The fraction of the view that the model's bounding box takes up."""
ONE_SIDED = 0.9
"""The fraction of a model's area that must face one way for it to have a front."""


def spawn_model_and_camera(world: World, _: Started) -> None:
    prepared, screen = world.resource(PreparedModel), world.resource(Screen)
    low, high = prepared.bounds
    size = high - low
    scale = DIAGONAL / (math.hypot(*size) or 1)
    world.resource(Models).add_loaded(prepared)
    prop = world.spawn(Prop(prepared.model.path), Transform(PIVOT - Vec3(*(low + high) / 2 * scale), scale=scale))
    yaw, pitch = _view_angles(prepared, size)
    rotation, corners = heading(yaw, pitch), np.array(list(product((-0.5, 0.5), repeat=3))) * size * scale
    right, up, back = (corners @ linear_part(rotation, Vec3(1))).T
    slope = math.tan(math.radians(FIELD_OF_VIEW) / 2) * FILL
    distance = (back + np.maximum(np.abs(right) * screen.height / screen.width, np.abs(up)) / slope).max()
    distance = min(max(float(distance), Orbit.NEAREST), Orbit.FURTHEST)
    camera = Transform(PIVOT + rotation * Vec3(0, 0, distance), rotation)
    world.spawn(camera, Camera(FIELD_OF_VIEW), Orbit(prop, PIVOT, yaw, pitch, distance))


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
