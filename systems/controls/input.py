"""Turns the window's events into key state for `Input`, or passes them to the top modal screen."""

from ecsworld.controls.analog import AnalogKeys
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Input, Pointer, Typed
from ecsworld.core.keys import ANALOG_KEYS, MODIFIERS, PAD_STICKS, is_pad_key
from ecsworld.core.screen import Screen
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World

_STILL = (0.0, 0.0)


def read_input(world: World, dt: float) -> None:
    devices, time, modals = world.resource(Devices), world.resource(Time), world.resource(Modals)
    actions, analog = world.resource(Input), world.resource(AnalogKeys)
    # Motion counts for whoever had the mouse while it was made, and has it still.
    was_captured, had_screen = actions.capture, modals.top is not None
    if devices.motion != _STILL:
        devices.using_pad = False
        if not was_captured:
            _follow_motion(devices, actions.pointer, world.resource(Screen))
    _read_events(devices, time, modals, analog)
    devices.moved, devices.motion = _STILL if had_screen or modals.top is not None else devices.motion, _STILL
    devices.look = devices.moved if was_captured else _STILL
    if actions.capture:
        devices.pointer = None
    if devices.lost_focus:
        # Their releases go to another window.
        devices.down.clear()
        devices.modifiers.clear()
        analog.clear()
        modals.cancel_held_input()
        devices.lost_focus = False
        if not time.paused:
            time.pauses.add(BY_PLAYER)
    modals.repeat_held_key(dt)
    if analog.amounts or devices.amounts or devices.consumed:
        _show_amounts(devices, analog, hidden=modals.top is not None)


def _follow_motion(devices: Devices, pointer: Pointer, screen: Screen) -> None:
    """A window says where its free pointer has gone. With none, it goes by the motion."""
    if not any(isinstance(event, Pointer) for event in devices.events):
        x, y = pointer.x + devices.motion[0], pointer.y - devices.motion[1]
        devices.events.insert(0, Pointer(min(max(x, 0), screen.width - 1), min(max(y, 0), screen.height - 1)))


def _read_events(devices: Devices, time: Time, modals: Modals, analog: AnalogKeys) -> None:
    events, devices.events = devices.events, []
    any_pressed = False
    for number, event in enumerate(events):
        if isinstance(event, Pointer | Typed):
            devices.pointer = event if isinstance(event, Pointer) else devices.pointer
            modals.handle_event(event)
            continue
        key, amount = event
        if amount and devices.events:
            # A modifier's release has been deferred, below. Later presses wait too, so they are not modified.
            devices.events += events[number:]
            break
        changes = analog.move(key, amount) if key in ANALOG_KEYS else [(key, amount > 0)]
        if key in analog.amounts if key in ANALOG_KEYS else amount:
            devices.using_pad = is_pad_key(key)
        for key, down in changes:
            if key in MODIFIERS:
                (devices.modifiers.add if down else devices.modifiers.discard)(key)
            if modals.handle_key(key, down):
                continue
            if down:
                any_pressed |= key not in MODIFIERS
                _press(devices, time, key)
            elif any_pressed and key in MODIFIERS:
                # A quick Ctrl+S may be over within one frame, so the release is deferred to the next.
                devices.events.append((key, False))
            else:
                devices.down.discard(key)


def _press(devices: Devices, time: Time, key: str) -> None:
    devices.down.add(key)
    devices.consumed.discard(key)
    devices.pressed_in_frame[key] = time.frame
    if not time.paused:
        # The next fixed step sees it, whether that comes in this frame or a later one.
        devices.pressed_for_step[key] = time.step


def _show_amounts(devices: Devices, analog: AnalogKeys, hidden: bool) -> None:
    """A stick that is still pushed when a screen closes counts at once. A trigger, like a button, must be let go."""
    devices.consumed &= analog.amounts.keys()
    devices.consumed |= (analog.down - devices.down).difference(PAD_STICKS)
    devices.amounts = {} if hidden else {key: far for key, far in analog.amounts.items() if key not in devices.consumed}
    devices.down |= analog.down & devices.amounts.keys()
