"""Turns the Controlled player's head with the mouse or the arrow keys."""

from ecsworld.components import Controlled, Player
from ecsworld.core.input import Devices, Input
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.world import World

KEY_TURN = 120.0
"""Degrees a second."""


def look(world: World, dt: float) -> None:
    if world.resource(Time).paused:
        return
    actions, settings = world.resource(Input), world.resource(Settings)
    (right, up), sensitivity = world.resource(Devices).look, settings.sensitivity
    up = -up if settings.invert_look else up
    right = right * sensitivity + actions.axis("look_left", "look_right") * KEY_TURN * dt
    up = up * sensitivity + actions.axis("look_down", "look_up") * KEY_TURN * dt
    for _, (player, _) in world.query(Player, Controlled):
        player.yaw = (player.yaw - right + 180) % 360 - 180
        player.pitch = min(max(player.pitch + up, -90.0), 90.0)
