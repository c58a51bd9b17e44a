"""The sandbox's table of contents: the built-in plugins in ecsworld/builtin, in the order that they are set up."""

import importlib
from collections.abc import Collection
from types import ModuleType

from ecsworld.app import App
from ecsworld.ecs.ledger import BUILT_IN

PARTS = (
    # The world
    "core",
    "controls",
    "hierarchy",
    "voxels",
    "block_ticks",
    "models",
    "collision",
    "bodies",
    "ground",
    "scene",
    # What lives in it
    "player",
    "animals",
    "sky",
    # What is seen and heard
    "rendering",
    "passes",
    "particles",
    "sound",
    "interface",
    # Tools
    "menus",
    "history",
    "console",
    "palette",
    "live_reload",
    "editing",
    "plugin_care",
    "saving",
)


def add_sandbox(app: App, without: Collection[str] = ()) -> None:
    """A part that is there already is left alone."""
    for part in PARTS:
        if part not in without and BUILT_IN + part not in app.plugins:
            app.add_plugin(_module(part).setup, BUILT_IN + part)


def requirements(part: str) -> set[str]:
    """A part, and all that it needs."""
    required = getattr(_module(part), "requires", ())
    return {part}.union(*(requirements(name.removeprefix(BUILT_IN)) for name in required))


def _module(part: str) -> ModuleType:
    return importlib.import_module(f"ecsworld.builtin.{part}")
