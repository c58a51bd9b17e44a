"""Where plugins come from: paths, the user's folder and installed packages. Nothing is imported here."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TypeAlias

from ecsworld.core.app import App
from ecsworld.core.plugin_entry import plugin_name
from ecsworld.errors import EcsworldError, did_you_mean
from ecsworld.files.names import as_text
from ecsworld.paths import plugin_folder

PluginSource: TypeAlias = Path | Callable[[App], object] | metadata.EntryPoint

ENTRY_POINTS = "ecsworld.plugins"


class PluginError(EcsworldError):
    """A plugin cannot be found, imported or set up."""


@dataclass(frozen=True, slots=True)
class FoundPlugin:
    name: str
    origin: str
    """For messages."""
    source: PluginSource


def given(sources: Iterable[PluginSource], taken: Iterable[str]) -> list[FoundPlugin]:
    found: list[FoundPlugin] = []
    for source in sources:
        if isinstance(source, metadata.EntryPoint):
            found.append(FoundPlugin(source.name, f"the module {source.module}", source))
        elif callable(source):
            name = plugin_name(source, [*taken, *(each.name for each in found)])
            found.append(FoundPlugin(name, f"the function {getattr(source, '__qualname__', name)}", source))
        else:
            try:
                found += map(_found_at, _plugins_at(source.expanduser()))
            except OSError as error:
                raise PluginError(f"Cannot read the plugin at {source}: {error.strerror}.") from error
    return found


def in_users_folder() -> list[FoundPlugin]:
    folder = plugin_folder()
    try:
        return list(map(_found_at, _plugins_in(folder))) if folder.is_dir() else []
    except OSError as error:
        raise PluginError(f"Cannot read the plugin folder {folder}: {error.strerror}.") from error


def installed() -> list[FoundPlugin]:
    points = sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda point: (point.name, point.value))
    return [FoundPlugin(p.name, f"the installed package {p.dist.name if p.dist else p.module}", p) for p in points]


def main_file(path: Path) -> Path:
    return path / "__init__.py" if path.is_dir() else path


def _found_at(path: Path) -> FoundPlugin:
    # Not resolved: a link has a name of its own, and an editor may point it elsewhere.
    absolute = Path(os.path.abspath(path))  # noqa: PTH100
    return FoundPlugin(as_text(absolute.name if absolute.is_dir() else absolute.stem), str(path), absolute)


def _plugins_at(path: Path) -> list[Path]:
    if path.name == "__init__.py" and path.is_file():
        return [path.parent]
    if _is_plugin(path):
        return [path]
    if path.is_dir():
        if not (inside := _plugins_in(path)):
            raise PluginError(f"The folder {path} holds no plugins: no .py file and no package.")
        return inside
    if path.exists():
        raise PluginError(f"{path} is not a plugin. A plugin is a .py file, a package or a folder of them.")
    siblings = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
    raise PluginError(f"There is no plugin at {path}.{did_you_mean(path.name, siblings)}")


def _plugins_in(folder: Path) -> list[Path]:
    listed = [path for path in sorted(folder.iterdir()) if not path.name.startswith(("_", ".", "test_", "conftest."))]
    return [path for path in listed if path.name != "tests" and _is_plugin(path)]


def _is_plugin(path: Path) -> bool:
    return (path.suffix.casefold() == ".py" and path.is_file()) or (path / "__init__.py").is_file()
