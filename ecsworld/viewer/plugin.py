"""The model viewer: one plugin, which takes the place of the player and the interface."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from ecsworld.components import Animation, Camera, Prop, Transform
from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.input import Devices, Input
from ecsworld.core.screen import Screen
from ecsworld.core.sky import Sky
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.world import World
from ecsworld.gltf import posed
from ecsworld.maths import Array, Vec3, heading, linear_part
from ecsworld.props.assets import Models
from ecsworld.props.models.prepared import Prepared
from ecsworld.ui.canvas import MUTED, Canvas

MIDDLE = Vec3(8, 128, 8)
DIAGONAL = 4.0
"""Every model is scaled to this, in blocks, which suits the nearest shadow map."""
FIELD_OF_VIEW = 30.0
FILL = 0.9
DEGREES_A_PIXEL = 0.35
KEY_TURN = 90.0
ONE_SIDED = 0.9
"""The part of a model's area that must face one way for it to have a front."""


@dataclass(slots=True)
class Orbit:
    prop: Entity
    corners: Array
    """Of the model's box, from its middle."""
    yaw: float
    pitch: float
    distance: float = 0.0


@dataclass(frozen=True, slots=True)
class Viewer:
    prepared: Prepared

    def setup(self, app: App) -> None:
        app.resource(Sky).studio = True
        app.resource(Screen).captures_pointer = False
        app.on(Started, self.spawn)
        app.add_system(self.orbit, Stage.INPUT, after="pause")
        app.add_system(self.caption, Stage.UI, after="post_processing", before="present")

    def spawn(self, world: World, _: Started) -> None:
        low, high = np.array([self.prepared.span(axis) for axis in np.identity(3)]).T
        size = high - low
        scale = DIAGONAL / (math.hypot(*size) or 1)
        world.resource(Models).offer(self.prepared)
        prop = world.spawn(
            Prop(self.prepared.model.path), Transform(MIDDLE - Vec3(*(low + high) / 2 * scale), scale=scale)
        )
        # A flat thing is looked at nearly face on.
        thinnest = int(size.argmin()) if size.min() < 0.12 * np.median(size) else None
        yaw, pitch = {0: (78.0, -8.0), 1: (14.0, -55.0), 2: (10.0, -6.0), None: (28.0, -17.0)}[thinnest]
        # From behind, a one-sided face would be invisible.
        if thinnest is not None and _facing(self.prepared)[thinnest] < -ONE_SIDED:
            yaw, pitch = (yaw, -pitch) if thinnest == 1 else (yaw + 180, pitch)
        corners = np.array(list(product((-0.5, 0.5), repeat=3))) * size * scale
        world.spawn(Transform(), Camera(FIELD_OF_VIEW), orbit := Orbit(prop, corners, yaw, pitch))
        screen = world.resource(Screen)
        right, up, back = (corners @ linear_part(heading(yaw, pitch), Vec3(1))).T
        slope = math.tan(math.radians(FIELD_OF_VIEW) / 2) * FILL
        orbit.distance = (back + np.maximum(np.abs(right) * screen.height / screen.width, np.abs(up)) / slope).max()
        self.orbit(world, 0.0)

    def orbit(self, world: World, dt: float) -> None:
        actions, (right, up) = world.resource(Input), world.resource(Devices).look
        world.resource(Time).paused = False
        for _, (orbit, transform) in world.query(Orbit, Transform):
            orbit.yaw -= right * DEGREES_A_PIXEL - actions.axis("look_left", "look_right") * KEY_TURN * dt
            orbit.pitch += up * DEGREES_A_PIXEL - actions.axis("look_down", "look_up") * KEY_TURN * dt
            orbit.pitch = min(max(orbit.pitch, -89.0), 89.0)
            zoom = actions.pressed("next_slot") - actions.pressed("previous_slot")
            orbit.distance = min(max(orbit.distance * 1.12**zoom, 0.3), 60.0)
            transform.rotation = heading(orbit.yaw, orbit.pitch)
            transform.position = MIDDLE + transform.rotation * Vec3(0, 0, orbit.distance)
            if actions.pressed("jump"):
                self._next_clip(world, orbit.prop)

    def caption(self, world: World, dt: float) -> None:
        canvas, names = world.resource(Canvas), self.prepared.clip_names
        text = "Drag to turn, scroll to zoom" + ", space for the next clip" * bool(names)
        for _, (playing,) in world.query(Animation):
            text += f": {names[int(playing.clip)]}"
        canvas.layer("caption", text, lambda: canvas.label(canvas.width // 2, canvas.height - 22, text, MUTED, 0.5))

    def _next_clip(self, world: World, prop: Entity) -> None:
        playing = world.remove(prop, Animation)
        number = 0 if playing is None else int(playing.clip) + 1
        if number < len(self.prepared.clip_names):
            world.add(prop, Animation(number))


def _facing(prepared: Prepared) -> Array:
    """The mean normal of the faces, by area. It is near zero for anything closed."""
    model, total, area = prepared.model, np.zeros(3), 0.0
    for part in prepared.parts:
        geometry = posed(model, part.node, prepared.geometries[part.geometry])
        if geometry.mode == "triangles":
            turn = np.identity(3) if part.skinned else (model.rest[part.node] @ part.copy)[:3, :3]
            a, b, c = (geometry.positions @ turn.T)[geometry.indices.reshape(-1, 3).T]
            normals = np.cross(b - a, c - a) * (-1 if np.linalg.det(turn) < 0 else 1)
            total, area = total + normals.sum(axis=0), area + np.linalg.norm(normals, axis=1).sum()
    return total / (area or 1)
