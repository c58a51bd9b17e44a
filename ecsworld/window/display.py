"""Detects whether there is a display, and configures pyglet to match, once per process."""

import ctypes
import functools
import importlib
import os
import sys

import pyglet

from ecsworld.gpu.device import GpuError
from ecsworld.window.signals import preserve_signal_handlers

_DEBIAN_PACKAGES = "libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri"
DRIVER_ADVICE = (
    f"On Debian or Ubuntu, install Mesa: sudo apt-get install {_DEBIAN_PACKAGES}."
    " Elsewhere, install Mesa with EGL or your graphics card's driver."
    if sys.platform.startswith("linux")
    else "Update your graphics card's driver."
)


@functools.cache
def has_display() -> bool:
    if not sys.platform.startswith("linux"):
        return True
    if not os.environ.get("DISPLAY"):
        return False
    # Xlib is asked directly, because pyglet cannot fall back to EGL once it has tried a window.
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return False
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    # The connection stays open: a server whose last client leaves resets, and refuses the next meanwhile.
    return bool(xlib.XOpenDisplay(None))


@functools.cache
def load_opengl() -> None:
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    pyglet.options.dpi_scaling = "scaled"
    if not has_display():
        pyglet.options.headless = True
    try:
        # On macOS pyglet takes over SIGINT and SIGTERM, and would end the process without saving.
        with preserve_signal_handlers():
            importlib.import_module("pyglet.window")
            importlib.import_module("pyglet.app")
    except (ImportError, OSError) as error:
        raise GpuError(f"OpenGL could not be loaded: {error}. {DRIVER_ADVICE}") from error
