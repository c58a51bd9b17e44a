"""Turns the window's events into key state for `Input`, or passes them to the top modal screen."""

from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Pointer, Typed
from ecsworld.core.keys import MODIFIERS
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World


def read_input(world: World, dt: float) -> None:
    devices, time, modals = world.resource(Devices), world.resource(Time), world.resource(Modals)
    events, devices.events = devices.events, []
    any_pressed = False
    for number, event in enumerate(events):
        if isinstance(event, Pointer | Typed):
            modals.handle_event(event)
            continue
        key, down = event
        if down and devices.events:
            # A modifier's release has been deferred, below. Later presses wait too, so they are not modified.
            devices.events += events[number:]
            break
        if key in MODIFIERS:
            (devices.modifiers.add if down else devices.modifiers.discard)(key)
        if modals.handle_key(key, down):
            continue
        if not down and any_pressed and key in MODIFIERS:
            # A quick Ctrl+S may be over within one frame, so the release is deferred to the next.
            devices.events.append((key, False))
            continue
        any_pressed |= down and key not in MODIFIERS
        if not down:
            devices.down.discard(key)
            continue
        devices.down.add(key)
        devices.pressed_in_frame[key] = time.frame
        if not time.paused:
            # The next fixed step sees it, whether that comes in this frame or a later one.
            devices.pressed_for_step[key] = time.step
    devices.look, devices.motion = (0.0, 0.0) if modals.top else devices.motion, (0.0, 0.0)
    if devices.lost_focus:
        # Their releases go to another window.
        devices.down.clear()
        devices.modifiers.clear()
        modals.cancel_held_input()
        devices.lost_focus = False
        if not time.paused:
            time.pauses.add(BY_PLAYER)
    modals.repeat_held_key(dt)
