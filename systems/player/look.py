"""Turns the Controlled player's head with the mouse, a stick or the arrow keys."""

from ecsworld.components import Controlled, Player
from ecsworld.core.input import Devices, Input
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.world import World

KEY_TURN = 120.0
"""Degrees a second."""


def look(world: World, dt: float) -> None:
    time, devices = world.resource(Time), world.resource(Devices)
    if time.paused:
        return
    settings, (right, up) = world.resource(Settings), devices.look
    right, up = right * settings.sensitivity, (-up if settings.invert_look else up) * settings.sensitivity
    if not devices.is_idle(time.frame):
        actions = world.resource(Input)
        turn = (settings.stick_speed if devices.using_pad else KEY_TURN) * dt
        right += actions.axis("look_left", "look_right") * turn
        up += actions.axis("look_down", "look_up") * (-turn if devices.using_pad and settings.invert_look else turn)
    for _, (player, _) in world.query(Player, Controlled):
        # A plugin may have set an angle that is out of range.
        if right or up or not (-180 <= player.yaw < 180 and -90 <= player.pitch <= 90):
            player.yaw = (player.yaw - right + 180) % 360 - 180
            player.pitch = min(max(player.pitch + up, -90.0), 90.0)
