"""Decides when a prop's clip plays in place: a Body does the walking, so its clip must not walk too."""

from ecsworld.components import Animation, Body, Parent, Prop, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.props.models.root_motion import drifts, pins_for
from ecsworld.props.placement import Placement
from ecsworld.props.poses import NO_PINS


def pins_in_place(world: World, placement: Placement, playing: Animation, clip: int, starts: bool) -> tuple[int, int]:
    """What to put in its pose's pinned. starts is whether the clip has just been chosen."""
    prepared, poses = placement.asset.prepared, placement.asset.poses
    if starts:
        placement.body_at = None
        if clip not in poses.drifting:
            poses.drifting[clip] = drifts(prepared.model.clips[clip])
    if not poses.drifting[clip] or (line := _up_to_body(world, placement.entity)) is None:
        return NO_PINS
    # Played once by a body that stands, a clip is a fall or a lunge, whose feet would slide if it were held.
    if not playing.loop and (starts or placement.pinned == NO_PINS):
        finished = playing.time >= prepared.model.clips[clip].duration if playing.speed >= 0 else playing.time <= 0
        if finished or not _walks(world, placement, line):
            return NO_PINS
    key = clip, _upward_axis(world, line), playing.loop
    if key not in poses.pins_of:
        pins = pins_for(prepared.model, prepared.model.clips[clip], prepared.extents.max(), *key[1:])
        poses.pins_of[key] = poses.add_pins(pins)
    return poses.pins_of[key]


def _up_to_body(world: World, prop: Entity) -> list[Entity] | None:
    """The prop and its ancestors, as far as the first that has a Body."""
    line = [prop]
    while world.try_get(line[-1], Body) is None:
        if (parent := world.try_get(line[-1], Parent)) is None:
            return None
        line.append(parent.entity)
    return line


def _walks(world: World, placement: Placement, line: list[Entity]) -> bool:
    """A prop on another, such as a vehicle's door, is only carried."""
    transform = world.try_get(line[-1], Transform)
    if transform is None or any(world.try_get(member, Prop) is not None for member in line[1:]):
        return False
    before, placement.body_at = placement.body_at, (transform.position.x, transform.position.z)
    velocity = world.get(line[-1], Body).velocity
    return bool(velocity.x or velocity.z) or before not in (None, placement.body_at)


def _upward_axis(world: World, line: list[Entity]) -> int:
    """Of the model, whose Transform may stand it up."""
    up = Vec3(0, 1, 0)
    for member in reversed(line):
        if (transform := world.try_get(member, Transform)) is not None:
            up = up * transform.rotation
    return max(range(3), key=lambda axis: abs(up[axis]))
