"""Keeps each Avatar's model on its player: at the right size, facing its way, and playing the clip for its gait."""

import math

from pyglm import glm

from ecsworld.components import Animation, Body, Intent, Player, Transform
from ecsworld.components.player import Avatar, AvatarState, FirstPlayer, PlayerState
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Quat, Vec3
from ecsworld.player.avatars import put_on, scene_avatar, take_off, view_direction
from ecsworld.player.following import lag_of
from ecsworld.props.gaits import Gaits, gaits_of, show_gait
from ecsworld.props.measuring import model_of
from ecsworld.props.models.prepared import PreparedModel

TURNING = 14.0
"""Per second."""
FALLING_AFTER = 0.2
"""Seconds. A step down a stair is shorter."""
_LEAST_MOVE, _LEAST_TURN = 0.01, 1e-3
_UP = Vec3(0, 1, 0)


class SceneAvatar:
    """Gives the first player the scene's model and height whenever those change, even since the world was saved."""

    def __init__(self) -> None:
        self._given: tuple[str | None, float | None] | None = None

    def __call__(self, world: World, dt: float) -> None:
        options = world.resource(StartOptions)
        if (given := (options.model, options.height)) == self._given:
            return
        is_edit, self._given = self._given is not None, given
        for entity, _ in world.query(FirstPlayer, Player):
            worn, wanted = world.try_get(entity, Avatar), scene_avatar(options)
            is_stale = worn is not None and worn.from_scene not in (None, given)
            if wanted is not None and (is_edit or is_stale or (worn is not None and worn.temporary)):
                wanted.facing = Vec3() if worn is None else worn.facing
                world.add(entity, wanted)
            elif is_stale:
                world.remove(entity, Avatar)


def avatar_models(world: World, dt: float) -> None:
    for entity, (state,) in world.query(AvatarState, without=Avatar):
        take_off(world, entity, state)
    for entity, (avatar, state) in world.query(Avatar, AvatarState):
        if avatar.model != state.model or avatar.height != state.height:
            put_on(world, entity, avatar)


def avatar_poses(world: World, dt: float) -> None:
    start, end = world.resource(Time).span
    for entity, (avatar, state, player, body, transform) in world.query(Avatar, AvatarState, Player, Body, Transform):
        intent, animation = world.try_get(entity, Intent), world.try_get(entity, Animation)
        moving = intent is not None and math.hypot(intent.move.x, intent.move.z) > _LEAST_MOVE
        if intent is not None and moving and end > start and not (animation is not None and animation.busy):
            avatar.facing = intent.move
        elif not any(avatar.facing):
            avatar.facing = view_direction(player)
        _turn(transform, avatar.facing, math.inf if state.fitted is None else end - start)
        if (model := model_of(world, entity)) is None:
            continue
        _fit(world, entity, avatar, state, model, body.height)
        world.resource(Transforms).offsets[entity] = lag_of(world, body) + _UP * state.lift
        climbing = (motion := world.try_get(entity, PlayerState)) is not None and motion.climbing
        in_air = not (body.on_ground or body.in_liquid or player.flying or climbing)
        state.airborne = (state.airborne + end - start) * in_air
        if (gaits := world.try_get(entity, Gaits)) is None:
            world.add(entity, gaits := gaits_of(model))
        if animation is None:
            continue
        if gaits.jump and in_air and (body.velocity.y > 0 or state.airborne > FALLING_AFTER):
            clip = gaits.jump
        elif climbing:
            clip = gaits.walk if any(body.moved) else gaits.idle
        elif intent is not None and moving and not player.flying:
            clip = gaits.run if intent.sprint and not intent.sneak else gaits.walk
        else:
            clip = gaits.idle
        # A jump that has begun lasts over its top.
        state.airborne += FALLING_AFTER * (in_air and body.velocity.y > 0)
        show_gait(animation, gaits, clip, moving)


def _turn(transform: Transform, facing: Vec3, dt: float) -> None:
    """A model faces its +z, as glTF's do."""
    ahead = transform.rotation * Vec3(0, 0, 1)
    wanted = math.atan2(facing.x, facing.z)
    if abs(left := math.remainder(wanted - math.atan2(ahead.x, ahead.z), math.tau)) > _LEAST_TURN and dt:
        transform.rotation = Quat(glm.angleAxis(wanted - left * math.exp(-TURNING * dt), _UP))


def _fit(world: World, entity: Entity, avatar: Avatar, state: AvatarState, model: PreparedModel, height: float) -> None:
    """Scales the model to its Body, with its lowest point at the feet."""
    if state.fitted != (wanted := (model, height, avatar.model, avatar.height)):
        state.fitted, state.lift = wanted, 0.0
        low, high = model.bounds[:, 1].tolist()
        if (avatar.model is not None or avatar.height is not None) and high > low and height:
            scale = height / (high - low)
            world.get(entity, Transform).scale, state.lift = Vec3(scale), -low * scale
