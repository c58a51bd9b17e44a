"""Switches the sandbox's camera between first and third person, and shows the player in the latter."""

from ecsworld.blocks.events import BlockBroken, BlockPlaced, BlockUsed
from ecsworld.components import Animation, Body, Follow, Player, Prop
from ecsworld.components.player import Avatar, FollowsPlayer
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.cameras import active_camera
from ecsworld.player.avatars import HERO, view_direction
from ecsworld.player.events import BlockStruck
from ecsworld.player.local import local_player
from ecsworld.props.gaits import is_held
from ecsworld.props.measuring import model_of

DISTANCE = 5.0
"""Blocks behind a player of the usual height."""
OVERHEAD = 0.3
"""Blocks above the player's head that the camera looks, so that the head is not under the crosshair."""


class ThirdPersonKey:
    def __init__(self) -> None:
        self._put_aside: Follow | None = None
        """A game's own Follow, for the key to put back."""

    def __call__(self, world: World, dt: float) -> None:
        if not world.resource(Input).pressed("third_person") or world.resource(Time).paused:
            return
        camera, player = active_camera(world), local_player(world)
        if camera is None or player is None or world.try_get(camera, FollowsPlayer) is None:
            return
        usual = _usual_follow(world.try_get(player, Body) or Body())
        if (follow := world.remove(camera, Follow)) is not None:
            self._put_aside = None if follow == usual else follow
            return
        world.add(camera, self._put_aside or usual)
        if (avatar := world.try_get(player, Avatar)) is not None:
            avatar.facing = view_direction(world.get(player, Player))


def _usual_follow(body: Body) -> Follow:
    return Follow(None, max(body.height / Body().height, 0.5) * DISTANCE, body.height + OVERHEAD)


def default_avatar(world: World, dt: float) -> None:
    """A player with no model gets the hero only while a camera follows it, so first person costs nothing."""
    camera = active_camera(world)
    follow, followed = None if camera is None else world.try_get(camera, Follow), None
    if follow is not None and (local := local_player(world)) is not None and follow.target in (None, local):
        followed = local
    for entity, (avatar,) in world.query(Avatar):
        if avatar.temporary and (avatar.model != HERO or avatar.height is not None):
            avatar.temporary = False  # The game has made it its own.
        if avatar.temporary and entity != followed:
            world.remove(entity, Avatar)
    if followed is not None and not _has_model(world, followed):
        avatar = Avatar(HERO)
        avatar.temporary = True
        world.add(followed, avatar)


def _has_model(world: World, player: Entity) -> bool:
    return any(world.try_get(member, Prop) is not None for member in (player, *world.children(player)))


def swing(world: World, event: BlockBroken | BlockPlaced | BlockUsed | BlockStruck) -> None:
    """An Avatar turns to the block, and plays its attack clip."""
    if event.by is None or (avatar := world.try_get(event.by, Avatar)) is None:
        return
    animation, player = world.try_get(event.by, Animation), world.try_get(event.by, Player)
    if animation is None or player is None or is_held(animation, moving=False):
        return
    avatar.facing = view_direction(player)
    if (model := model_of(world, event.by)) is not None and (clip := model.clip_matching("attack")) is not None:
        animation.play(clip)
