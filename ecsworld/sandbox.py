"""The sandbox's table of contents: the built-in plugins in ecsworld/builtin, in the order that they are set up."""

import importlib
from collections.abc import Iterable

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


def add_sandbox(app: App, without: Iterable[str] = ()) -> None:
    for part in PARTS:
        if part not in without:
            app.add_plugin(importlib.import_module(f"ecsworld.builtin.{part}").setup, BUILT_IN + part)
