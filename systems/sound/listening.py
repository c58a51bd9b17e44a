"""Moves the listener to the camera, and opens the audio device once there is a window."""

import math

from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.mixer import Listener


def listening(world: World, dt: float) -> None:
    view, audio = world.resource(View), world.resource(AudioThread)
    # The left frustum plane's normal, minus the right one's, points to the camera's right.
    (a, b, c, _), (d, e, f, _) = view.planes[:2].tolist()
    x, y, z = a - d, b - e, c - f
    length = math.hypot(x, y, z)
    audio.mixer.listener = Listener(
        (view.eye.x, view.eye.y, view.eye.z),  # pyglm's to_tuple leaks its floats.
        (x / length, y / length, z / length) if length else Listener().right,
        world.resource(Settings).volume,
        world.resource(Time).paused,
        world.resource(Settings).music_volume,
    )
    if world.resource(Screen).in_window and not world.resource(Time).lockstep:
        audio.open()
