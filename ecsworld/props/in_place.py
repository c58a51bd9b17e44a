"""Decides when to cancel a clip's root motion: if a Body moves the prop, the clip must not move it too."""

from ecsworld.components import Animation, Body, Parent, Prop, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Vec3
from ecsworld.props.models.root_motion import may_have_root_motion, pins_for
from ecsworld.props.placement import Placement
from ecsworld.props.poses import NO_PINS

_UP = Vec3(0, 1, 0)


def root_motion_pins(
    world: World, placement: Placement, playing: Animation, clip: int, starts: bool
) -> tuple[int, int]:
    """The range of pins for the pose's `pinned` column. starts is whether the clip has just been chosen."""
    prepared, poses = placement.asset.prepared, placement.asset.poses
    if starts:
        placement.body_at = None
        if clip not in poses.has_root_motion:
            poses.has_root_motion[clip] = may_have_root_motion(prepared.model.clips[clip])
    if not poses.has_root_motion[clip] or (chain := _chain_to_body(world, placement.entity)) is None:
        return NO_PINS
    # A clip that a still body plays once is a fall or a lunge, whose feet would slide if it were pinned.
    loops = playing.loop and not playing.once
    if not loops and (starts or placement.pinned == NO_PINS):
        finished = playing.time >= prepared.model.clips[clip].duration if playing.speed >= 0 else playing.time <= 0
        if finished or not _walks(world, placement, chain):
            return NO_PINS
    key = clip, _upward_axis(world, chain), loops
    if key not in poses.pins_of:
        pins = pins_for(prepared.model, prepared.model.clips[clip], prepared.extents.max(), *key[1:])
        poses.pins_of[key] = poses.add_pins(pins)
    return poses.pins_of[key]


def _chain_to_body(world: World, prop: Entity) -> list[Entity] | None:
    """The prop and its ancestors, as far as the first that has a Body."""
    chain = [prop]
    while world.try_get(chain[-1], Body) is None:
        if (parent := world.try_get(chain[-1], Parent)) is None:
            return None
        chain.append(parent.entity)
    return chain


def _walks(world: World, placement: Placement, chain: list[Entity]) -> bool:
    """Whether the body is moving. A prop on another prop, such as a vehicle's door, does not count as walking."""
    transform = world.try_get(chain[-1], Transform)
    if transform is None or any(world.try_get(member, Prop) is not None for member in chain[1:]):
        return False
    before, placement.body_at = placement.body_at, (transform.position.x, transform.position.z)
    velocity = world.get(chain[-1], Body).velocity
    return bool(velocity.x or velocity.z) or before not in (None, placement.body_at)


def _upward_axis(world: World, chain: list[Entity]) -> int:
    """The axis of the model that points up, after its Transforms have rotated it."""
    up, transforms = _UP, world.resource(Transforms)
    for member in reversed(chain):
        if member in transforms.row_of:
            up = up * transforms.rotation(member)
    x, y, z = abs(up.x), abs(up.y), abs(up.z)
    return 0 if x >= y and x >= z else 1 if y >= z else 2
