"""An entry of the PluginRegistry, and how its name, folder and requirements are read from the plugin."""

import itertools
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ecsworld.ecs.ownership import HOST
from ecsworld.errors import BadValueError
from ecsworld.paths import plugin_folder


@dataclass(eq=False, slots=True)
class PluginEntry:
    name: str
    setup: Callable[[], object]
    requires: Collection[str] = ()
    parent: str = HOST
    """The plugin that added it."""
    folder: Path | None = None
    removers: int = 0
    """How many running plugins have removed it."""
    replaced: bool = False
    """Whether, while it is removed, another plugin does its work."""
    was_removed: bool = False
    """Whether it has been removed before, so that adding it again is a return."""
    has_resources: bool = False
    """If so, the built-in plugins that require it cannot work with a replacement."""

    def needs(self, name: str) -> bool:
        return name == self.parent or name.casefold() in map(str.casefold, self.requires)


def how_to_supply() -> str:
    """The end of a message about a missing plugin."""
    return f"pass it with --plugin PATH, put it in your plugin folder ({plugin_folder()}), or install its package."


def plugin_name(setup: Callable[..., object], taken: Collection[str]) -> str:
    """A module's setup function goes by the module's name, as it would if loaded from its file."""
    name = getattr(setup, "__name__", type(setup).__name__)
    if name not in ("setup", "<lambda>"):
        return name
    name = setup.__module__.rpartition(".")[2]
    return next(free for n in itertools.count(1) if (free := f"{name}_{n}" if n > 1 else name) not in taken)


def folder_of(plugin: ModuleType | Callable[..., object]) -> Path | None:
    """The folder of a plugin's module, or of the file that defines its setup function."""
    file = (vars(plugin) if isinstance(plugin, ModuleType) else getattr(plugin, "__globals__", {})).get("__file__")
    return Path(file).absolute().parent if file else None


def requirements_of(setup: Callable[..., Any]) -> tuple[str, ...]:
    """What `requires` lists in the module of a function called setup."""
    is_module_level = getattr(setup, "__qualname__", None) == "setup"
    return checked_requirements(getattr(setup, "__globals__", {}).get("requires", ()) if is_module_level else ())


def checked_requirements(requires: object) -> tuple[str, ...]:
    names = tuple(requires) if isinstance(requires, Iterable) and not isinstance(requires, str) else (requires,)
    if not all(isinstance(name, str) for name in names):
        raise BadValueError(f'requires is a list of plugin names, such as ["spin"], not {requires!r}.')
    return names
