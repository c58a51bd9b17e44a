"""Imports plugins from files, packages and folders, and runs their setup."""

import importlib.util
import itertools
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.errors import EcsworldError, did_you_mean

PluginSource: TypeAlias = Path | Callable[[App], object]

_PREFIX = "_ecsworld_plugin_"
_numbers = itertools.count()


class PluginError(EcsworldError):
    """A plugin cannot be found, imported or set up."""


def load_plugins(app: App, sources: Iterable[PluginSource], personal: bool = False) -> None:
    seen: set[Path] = set()
    for source in sources:
        if callable(source):
            app.add_plugin(source)
            continue
        for path in _plugins_at(source.expanduser()):
            if path.resolve() not in seen:
                seen.add(path.resolve())
                _load(app, path)


def describe_fault(error: BaseException) -> str | None:
    """The file, line and cause of an error that came through a plugin's code; None if it did not."""
    place = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").startswith(_PREFIX):
            place = f"{frame.f_code.co_filename}, line {line}"
    cause = str(error) if isinstance(error, EcsworldError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        place, cause = f"{error.filename}, line {error.lineno}", f"{type(error).__name__}: {error.msg}"
    return place and f"{place}: {cause}"


def _plugins_at(path: Path) -> list[Path]:
    if path.name == "__init__.py" and path.is_file():
        return [path.resolve().parent]
    if _is_plugin(path):
        return [path]
    if path.is_dir():
        inside = [p for p in sorted(path.iterdir()) if _is_plugin(p) and not _is_helper(p.name)]
        if not inside:
            raise PluginError(f"The folder {path} holds no plugins: no .py file and no package.")
        return inside
    if path.exists():
        raise PluginError(f"{path} is not a plugin. A plugin is a .py file, a package or a folder of them.")
    beside = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
    raise PluginError(f"There is no plugin at {path}.{did_you_mean(path.name, beside)}")


def _is_plugin(path: Path) -> bool:
    return (path.suffix == ".py" and path.is_file()) or (path / "__init__.py").is_file()


def _is_helper(name: str) -> bool:
    return name.startswith(("_", ".", "test_", "conftest."))


def _load(app: App, path: Path) -> None:
    name = path.resolve().name.removesuffix(".py")
    try:
        module = _import(path)
        setup = getattr(module, "setup", None)
        if not callable(setup):
            raise PluginError(f"{path} has no setup(app) function, which a plugin needs.")
        app.add_plugin(setup, name)
    except Exception as error:
        raise PluginError(f"The plugin {name!r} failed to load. {describe_fault(error) or error}") from error
    if module.__name__.startswith(_PREFIX):
        with app.resource(Ledger).acting_for(name):
            app.resource(Ledger).record(lambda: sys.modules.pop(module.__name__, None))


def _import(path: Path) -> ModuleType:
    """Under a private name, so that a plugin called random.py hides nothing."""
    name, file = f"{_PREFIX}{next(_numbers)}", path / "__init__.py" if path.is_dir() else path
    # A test that has imported the plugin must get its own component classes back, not copies.
    for imported, module in list(sys.modules.items()):
        source = imported.rpartition(".")[2] == path.stem and getattr(module, "__file__", None)
        if source and Path(source).resolve() == file.resolve():
            return module
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
