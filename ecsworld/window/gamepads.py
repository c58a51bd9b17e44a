"""Records the gamepads' buttons and sticks in `Devices`. All the pads act as one."""

import functools
import logging
import math
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pyglet

from ecsworld.core.input import Devices
from ecsworld.core.keys import PAD_KEYS, PAD_STICKS, PAD_TRIGGERS
from ecsworld.core.settings import Settings
from ecsworld.window import evdev

_KEYS = {key.removeprefix("pad_").replace("_", ""): key for key in PAD_KEYS}
"""By pyglet's name, such as "leftshoulder"."""
_STICKS = {"leftstick": PAD_STICKS[:4], "rightstick": PAD_STICKS[4:]}
_DPAD = ("pad_up", "pad_down", "pad_left", "pad_right")
_CONTROLS = (*_STICKS.values(), *((key,) for key in PAD_KEYS if key not in PAD_STICKS))
_FULL = 0.97
"""Few sticks reach their end exactly, so this far counts as all the way."""
_log = logging.getLogger(__name__)


@functools.cache
def controller_manager() -> Any:
    """One for the process, since pyglet cannot close one. None where the system offers no pads."""
    if pyglet.options.headless:
        return None
    # pyglet warns of each device that it has no layout for, and from any thread.
    warnings.filterwarnings("ignore", module=r"pyglet\.input\.")
    try:
        return evdev.controller_manager() if sys.platform.startswith("linux") else pyglet.input.ControllerManager()
    except Exception as error:  # pyglet's errors differ by platform, and none is a reason not to play.
        _log.debug("No gamepads: %s", error)
        return None


class Gamepads:
    """A pyglet event handler, for the window, the controller manager and each pad. All call it on the main thread."""

    def __init__(self, window: Any, wake: Callable[[], object]) -> None:
        self._window, self._wake = window, wake
        self._devices, self._settings = Devices(), Settings()
        self._pads: dict[Any, dict[str, float]] = {}
        self._sent: dict[str, float] = {}
        self._focused = True
        window.push_handlers(self.on_activate, self.on_deactivate)

    @contextmanager
    def feeding(self, devices: Devices, settings: Settings) -> Iterator[None]:
        """On Windows this pushes pyglet's own handlers on the window, so enter it before pushing any to be popped."""
        self._devices, self._settings, self._sent = devices, settings, {}
        if (manager := controller_manager()) is None:
            yield
            return
        manager.push_handlers(self)
        try:
            for pad in manager.get_controllers():
                self.on_connect(pad)
            yield
        finally:
            manager.remove_handlers(self)
            while self._pads:
                pad, _ = self._pads.popitem()
                pad.remove_handlers(self)
                _close(pad)

    def on_connect(self, pad: Any) -> None:
        if pad in self._pads:
            return
        try:
            pad.open(self._window)
        except (pyglet.input.DeviceException, OSError) as error:
            _log.debug("%s cannot be opened: %s", pad, error)
            _close(pad)
            return
        self._pads[pad] = {}
        pad.push_handlers(self)

    def on_disconnect(self, pad: Any) -> None:
        if self._pads.pop(pad, None) is None:
            return
        pad.remove_handlers(self)
        self._send(*_CONTROLS)
        # On macOS pyglet has closed it. On Linux it may be about to read from it, so that comes first.
        if sys.platform != "darwin":
            pyglet.clock.schedule_once(lambda _: None if pad in self._pads else _close(pad), 0)

    def on_activate(self) -> None:
        self._focused = True
        self._send(*_STICKS.values())

    def on_deactivate(self) -> None:
        self._focused = False
        self._send(*_CONTROLS)

    def on_button_press(self, pad: Any, button: str) -> None:
        self.on_trigger_motion(pad, button, 1.0)

    def on_button_release(self, pad: Any, button: str) -> None:
        self.on_trigger_motion(pad, button, 0.0)

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        """Some pads' triggers are buttons."""
        if (key := _KEYS.get(trigger)) is not None:
            self._change(pad, {key: _clamped(value)}, (key,))

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        self._change(pad, _ways(_STICKS[stick], vector), _STICKS[stick])

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._change(pad, _ways(_DPAD, vector), *((key,) for key in _DPAD))

    def _change(self, pad: Any, amounts: dict[str, float], *controls: tuple[str, ...]) -> None:
        state = self._pads[pad]
        changed = [keys for keys in controls if any(state.get(key, 0.0) != amounts[key] for key in keys)]
        state |= amounts
        self._send(*changed)

    def _send(self, *controls: tuple[str, ...]) -> None:
        """A control is a button, a trigger, or a stick's four ways. The pad that pushes it furthest has it."""
        for keys in controls:
            pushes = ([state.get(key, 0.0) for key in keys] for state in self._pads.values())
            furthest = max(pushes, key=lambda amounts: math.hypot(*amounts), default=[0.0] * len(keys))
            # A stick at rest trembles, which must not keep a paused game awake.
            resting = (len(keys) > 1 or keys[0] in PAD_TRIGGERS) and math.hypot(*furthest) <= self._settings.dead_zone
            for key, pushed in zip(keys, furthest, strict=True):
                if (amount := pushed if self._focused and not resting else 0.0) != self._sent.get(key, 0.0):
                    self._sent[key] = amount
                    self._devices.events.append((key, amount))
                    self._wake()


def _ways(keys: tuple[str, ...], vector: Any) -> dict[str, float]:
    """Up, down, left and right. In pyglet's events y is up on every system, though in its attributes it is not."""
    return dict(zip(keys, map(_clamped, (vector.y, -vector.y, -vector.x, vector.x)), strict=True))


def _clamped(amount: float) -> float:
    return 1.0 if amount >= _FULL else max(0.0, amount)


def _close(pad: Any) -> None:
    # It may be gone, and a DirectInput pad that failed to open lacks what close needs.
    with suppress(OSError, AttributeError):
        pad.close()
