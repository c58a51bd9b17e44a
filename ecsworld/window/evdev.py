"""Workarounds for pyglet's gamepads on Linux."""

import importlib
from contextlib import suppress
from pathlib import Path
from typing import Any

DEVICE_FOLDER, DEVICE_LIST = Path("/dev/input"), Path("/proc/bus/input/devices")


def controller_manager() -> Any:
    """pyglet's own raises with no /dev/input, and opens every device before it returns, which holds up the start."""
    # Without the list there can be no pad, and pyglet's manager would print an error as it is collected.
    DEVICE_LIST.open().close()
    manager_class: Any = importlib.import_module("pyglet.input.linux.evdev").EvdevControllerManager
    manager = type("LazyManager", (manager_class,), {"_get_device_names": staticmethod(set)})()
    # Each device now looks newly plugged in, and so is examined on a thread.
    manager._get_device_names = _device_names
    manager.select()
    return manager


def _device_names() -> set[str]:
    with suppress(OSError):
        return {path.name for path in DEVICE_FOLDER.iterdir() if path.name.startswith("event")}
    return set()
