"""Which camera the picture is drawn from."""

from ecsworld.components import Camera, Follow, Transform
from ecsworld.components.player import FollowsPlayer
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def active_camera(world: World) -> Entity | None:
    """The newest active one. One with a Follow beats the sandbox's own, which is spawned after a scene's."""
    active = [entity for entity, (camera, _) in world.query(Camera, Transform) if camera.active]
    if len(active) > 1 and world.try_get(active[-1], FollowsPlayer) is not None:
        return next((it for it in reversed(active) if world.try_get(it, Follow) is not None), active[-1])
    return active[-1] if active else None


def is_first_person(world: World) -> bool:
    """Whether the picture is drawn from the local player's eye."""
    if (camera := active_camera(world)) is None:
        return False
    return world.try_get(camera, FollowsPlayer) is not None and world.try_get(camera, Follow) is None
