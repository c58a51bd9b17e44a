"""Turns the window's events into the state that actions are read from."""

from ecsworld.ecs.world import World
from ecsworld.resources.input import Devices
from ecsworld.resources.time import Time

MODIFIERS = ("ctrl", "shift", "alt")


def read_input(world: World, dt: float) -> None:
    devices, time = world.resource(Devices), world.resource(Time)
    events, devices.events = devices.events, []
    any_pressed = False
    for key, down in events:
        if not down and any_pressed and key in MODIFIERS:
            # A quick Ctrl+S may be over within one frame, and must still count as one.
            devices.events.append((key, False))
            continue
        any_pressed |= down and key not in MODIFIERS
        if down and (key, False) in devices.events:
            devices.events.remove((key, False))
        if not down:
            devices.down.discard(key)
            continue
        devices.down.add(key)
        devices.pressed_in_frame[key] = time.frame
        if not time.paused:
            # The next fixed step sees it, whether that comes in this frame or a later one.
            devices.pressed_for_step[key] = time.step
    devices.look, devices.motion = devices.motion, (0.0, 0.0)
    if devices.lost_focus:
        # Their releases go to another window.
        devices.down.clear()
        devices.lost_focus = False
        time.paused = True
