"""The viewer's controls: turning, zooming, and stepping through the clips."""

from ecsworld.components import Animation, Transform
from ecsworld.components.viewer import Orbit
from ecsworld.core.input import Devices, Input
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.viewer.subject import ViewerSubject

DEGREES_PER_PIXEL = 0.35
DEGREES_PER_SECOND = 90.0
ZOOM_STEP = 1.12


def orbit(world: World, dt: float) -> None:
    actions, devices = world.resource(Input), world.resource(Devices)
    (right, up), devices.drag = devices.drag, (0.0, 0.0)
    world.resource(Time).paused = False
    for _, (rig, transform) in world.query(Orbit, Transform):
        rig.yaw -= right * DEGREES_PER_PIXEL - actions.axis("look_left", "look_right") * DEGREES_PER_SECOND * dt
        rig.pitch += up * DEGREES_PER_PIXEL - actions.axis("look_down", "look_up") * DEGREES_PER_SECOND * dt
        rig.pitch = min(max(rig.pitch, -89.0), 89.0)
        zoom = actions.pressed("next_slot") - actions.pressed("previous_slot")
        rig.distance = min(max(rig.distance * ZOOM_STEP**zoom, Orbit.NEAREST), rig.furthest)
        transform.rotation = heading(rig.yaw, rig.pitch)
        transform.position = rig.pivot + transform.rotation * Vec3(0, 0, rig.distance)
        if actions.pressed("jump") and rig.prop is not None:
            _next_clip(world, rig.prop)


def _next_clip(world: World, prop: Entity) -> None:
    """After the last clip comes the rest pose."""
    playing = world.remove(prop, Animation)
    number = 0 if playing is None else int(playing.clip) + 1
    if number < len(world.resource(ViewerSubject).clip_names):
        world.add(prop, Animation(number))
