"""Puts the ears where the camera is, and opens the sound device once there is a window."""

import math

from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.sound.mixer import Listener
from ecsworld.sound.speaker import Speaker


def listening(world: World, dt: float) -> None:
    view, speaker = world.resource(View), world.resource(Speaker)
    # The plane that bounds the view on the left, less the one on the right, points to the camera's right.
    right = (view.planes[0, :3] - view.planes[1, :3]).tolist()
    length = math.hypot(*right)
    speaker.mixer.listener = Listener(
        tuple(view.eye),
        tuple(part / length for part in right) if length else Listener().right,
        min(max(world.resource(Settings).volume, 0.0), 1.0),
        world.resource(Time).paused,
    )
    if world.resource(Screen).in_window and not world.resource(Time).lockstep:
        speaker.open()
