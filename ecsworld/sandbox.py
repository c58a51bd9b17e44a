"""The sandbox's table of contents: the built-in plugins, in the order that they are set up."""

import importlib
from collections.abc import Collection
from types import ModuleType

from ecsworld.core.app import App
from ecsworld.ecs.ownership import BUILT_IN

PARTS = {
    # The world
    "core": "core",
    "controls": "controls",
    "hierarchy": "hierarchy",
    "voxels": "blocks",
    "block_ticks": "block_ticks",
    "models": "props",
    "collision": "collision",
    "bodies": "bodies",
    "rigid_bodies": "rigid_bodies",
    "ground": "ground",
    "occluders": "occluders",
    "scene": "scene",
    "scene_blocks": "scene_blocks",
    "scene_copies": "scene_copies",
    # What lives in it
    "player": "player",
    "navigation": "navigation",
    "zones": "zones",
    "sky": "sky",
    "weather": "weather",
    "growth": "growth",
    "doors": "doors",
    "homes": "homes",
    "items": "items",
    "health": "health",
    "creatures": "creatures",
    "animals": "animals",
    "drops": "drops",
    # What is seen and heard
    "screens": "screens",
    "rendering": "render",
    "horizon": "horizon",
    "passes": "passes",
    "avatar": "avatar",
    "particles": "particles",
    "sound": "sound",
    "item_view": "item_view",
    "precipitation": "precipitation",
    "debug_view": "debug_view",
    "interface": "hud",
    "signs": "signs",
    # Tools
    "menus": "menus",
    "history": "history",
    "build_tools": "build_tools",
    "console": "console",
    "build_view": "build_view",
    "palette": "palette",
    "map": "world_map",
    "live_reload": "live_reload",
    "editing": "editor",
    "inspector": "inspector",
    "plugin_care": "plugins",
    "saving": "saves",
    # The game
    "survival": "survival",
}
"""The name of each built-in plugin, and the folder of its feature in ecsworld/, systems/ and tests/."""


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
    return importlib.import_module(f"ecsworld.{PARTS[part]}.plugin")
