"""The ray from the camera through a pixel of the view."""

from collections.abc import Sequence

from pyglm import glm

from ecsworld.components import Controlled, Player
from ecsworld.components.player import FollowsPlayer
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.cameras import active_camera
from ecsworld.maths import Vec3, to_number


def ray_through(world: World, pixel: Sequence[float]) -> tuple[Vec3, Vec3] | None:
    """Its origin and direction, as the last TRANSFORM stage left the view. None with no camera, or outside the view."""
    try:
        x, y = pixel
    except (TypeError, ValueError):
        raise BadValueError(f"A pixel is two numbers, such as Input.pointer, not {pixel!r}.") from None
    x, y = to_number(x, "A pixel's x"), to_number(y, "A pixel's y")
    screen, view = world.resource(Screen), world.resource(View)
    if active_camera(world) is None or not (0 <= x <= screen.width and 0 <= y <= screen.height):
        return None
    on_screen = glm.dvec4(2 * x / screen.width - 1, 1 - 2 * y / screen.height, -1, 1)
    unprojected = glm.dvec4(glm.inverse(view.view_projection) * on_screen)
    to_near_plane = Vec3(unprojected.x, unprojected.y, unprojected.z) / unprojected.w
    return view.eye + to_near_plane if view.cuts_away else Vec3(view.eye), to_near_plane


def at_the_eye(world: World) -> list[Entity]:
    """The camera, and the player whose eye it is."""
    if (camera := active_camera(world)) is None:
        return []
    if world.try_get(camera, FollowsPlayer) is None:
        return [camera]
    return [camera, *(player for player, _ in world.query(Controlled, Player)[-1:])]
