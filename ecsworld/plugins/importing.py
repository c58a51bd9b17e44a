"""Imports a plugin's files under a private name, so that a random.py hides nothing and two versions can coexist."""

import builtins
import importlib
import importlib.util
import itertools
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from time import time_ns
from types import CodeType, ModuleType
from typing import Any

from ecsworld.ecs.tracebacks import MODULE_PREFIX, public_name
from ecsworld.plugins.finding import main_file

_numbers = itertools.count()


class PluginVersion:
    """One import of a plugin. find_plugin gives the module of the plugin that an import statement means, if any."""

    def __init__(self, name: str, find_plugin: Callable[[str], str | None], module: str | None = None) -> None:
        self._find_plugin = find_plugin
        self.module = module or f"{MODULE_PREFIX}{next(_numbers)}_{name.replace('.', '_')}"
        self.read_at = time_ns()
        self.files: list[Path] = []
        self.aliases: set[str] = set()
        self.uses: list[str] = []
        """The plugins that it has imported."""
        self.builtins = {**vars(builtins), "__import__": self._import}

    def run(self, path: Path) -> None:
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        _FINDER.versions[self.module] = self
        importlib.invalidate_caches()
        file = main_file(path)
        spec = importlib.util.spec_from_file_location(self.module, file, loader=_Loader(self.module, str(file), self))
        assert spec is not None and spec.loader is not None
        module = sys.modules[self.module] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)

    def drop(self) -> None:
        """Removes its modules from sys.modules."""
        if _FINDER.versions.pop(self.module, None) is not None:
            for name in [name for root in (self.module, *self.aliases) for name in modules_under(root)]:
                del sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        top, dot, rest = name.partition(".")
        if level or (module := self._find_plugin(top)) is None:
            return builtins.__import__(name, globals, locals, fromlist, level)
        if module != self.module and top not in self.uses:
            self.uses.append(top)
        found = builtins.__import__(module + dot + rest, globals, locals, fromlist, 0)
        return found if fromlist else sys.modules[module]


def modules_under(root: str) -> list[str]:
    return [name for name in list(sys.modules) if name == root or name.startswith(f"{root}.")]


def imported_as(path: Path) -> str | None:
    """The name under which ordinary code, such as a test, has imported this plugin."""
    file = main_file(path).resolve()
    for name, module in list(sys.modules.items()):
        source = name.rpartition(".")[2] == path.stem and getattr(module, "__file__", None)
        if source and not name.startswith(MODULE_PREFIX) and Path(source).resolve() == file:
            return name
    return None


def file_of(module: str) -> str | None:
    """Where an ordinary import would find a module: a file, or words such as "built-in". None for a bare folder."""
    try:
        spec = importlib.util.find_spec(module)
    except ValueError:
        return "imported"
    except Exception:  # Finding a submodule imports its package.
        return None
    return None if spec is None else spec.origin


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, version: PluginVersion) -> None:
        super().__init__(name, path)
        self._version = version

    def get_code(self, fullname: str | None = None) -> CodeType:
        """Always from the source: cached bytecode misses an edit of the same size in the same second."""
        self._version.files.append(Path(self.path))
        if b"\0" in (source := self.get_data(self.path)):
            raise SyntaxError("the file is UTF-16, or not text. Save it as UTF-8", (self.path, 1, 1, None))
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._version.builtins
        super().exec_module(module)


class _Alias(Loader):
    def __init__(self, target: str) -> None:
        self._target = target

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._target)


class _Finder(MetaPathFinder):
    """Gives the modules inside a plugin's package the same loader. It handles private names only."""

    def __init__(self) -> None:
        self.versions: dict[str, PluginVersion] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith(MODULE_PREFIX):
            return None
        root, dot, rest = name.partition(".")
        if (version := self.versions.get(root)) is not None:
            spec = PathFinder.find_spec(name, path)
            if spec is not None and isinstance(spec.loader, SourceFileLoader):
                spec.loader = _Loader(name, spec.loader.path, version)
            return spec
        # A pickle, such as numba's cache, names the module of the version that wrote it.
        for version in reversed(self.versions.values()):
            if public_name(version.module) == public_name(root):
                version.aliases.add(root)
                return ModuleSpec(name, _Alias(version.module + dot + rest))
        return None


_FINDER = _Finder()
