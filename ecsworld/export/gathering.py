"""Finds the files and the modules that a game needs: those that its scene and plugins name, and no others."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path

from ecsworld.errors import EcsworldError
from ecsworld.export.matching import absolute_target, find_matches
from ecsworld.export.private import why_not_wanted, why_private
from ecsworld.export.references import ANY, Reference, read_source
from ecsworld.export.scene_files import SceneFiles
from ecsworld.gltf import ModelError
from ecsworld.plugins import finding
from ecsworld.plugins.importing import file_of
from ecsworld.props.models.structures import load_any_model
from ecsworld.voxel.structures.structure import SUFFIXES

MAX_FILES = 20_000
OPTIONAL_LIBRARIES = {
    "rapier3d": "rigid_?bod",
    "DracoPy": "_draco_",
    "meshopt": "_meshopt_",
    "opengl_basisu": "_basisu",
}
"""Each with what shows, in the game's code, data or models' extensions, that it is needed."""
_MODELS = (".glb", ".gltf")
_ASSETS = (
    *(*_MODELS, *SUFFIXES),
    *(".wav", ".ogg", ".mp3", ".flac", ".png", ".jpg", ".jpeg", ".webp", ".glsl", ".frag", ".vert"),
)
_DATA = (".json", ".toml", ".yaml", ".yml", ".csv")
_FILE_NAME = re.compile(r"""(?:^|["',:])[ \t]*([^"',:\n]{1,200}\.\w{2,5})[ \t]*(?=["',]|$)""", re.MULTILINE)
_MAX_DATA_BYTES = 2**20


@dataclass(slots=True)
class Contents:
    scene: SceneFiles
    working_folder: Path
    plugins: list[Path] = field(default_factory=list)
    entry_points: list[EntryPoint] = field(default_factory=list)
    groups: dict[Path, set[Path]] = field(default_factory=dict)
    """By a file that may be put anywhere, the files that must keep their places relative to it, itself included."""
    imports: set[str] = field(default_factory=set)
    libraries: set[str] = field(default_factory=set)
    """Those of OPTIONAL_LIBRARIES that it uses."""
    import_folders: set[Path] = field(default_factory=set)
    left_out: dict[Path, str] = field(default_factory=dict)
    """What was named, or lies in a folder that was, and why it is not taken."""

    @property
    def files(self) -> set[Path]:
        return set[Path]().union(*self.groups.values())


def gather(scene: Path, plugins: Sequence[Path], include: Sequence[Path] = ()) -> Contents:
    """No plugin is run."""
    try:
        return _Gatherer(SceneFiles(scene)).gather(plugins, include)
    except OSError as error:
        raise EcsworldError(f"Cannot read {error.filename or scene}: {error.strerror}.") from error


class _Gatherer:
    def __init__(self, scene: SceneFiles) -> None:
        self._scene, self._cwd = scene, Path.cwd().resolve()
        self._contents = Contents(scene, scene.path.parent)
        self._shared = {scene.path.parent, self._cwd}
        self._words = {text.casefold() for _, text in scene.strings}
        self._wanted_plugins = set(scene.requires)
        self._plugin_names: set[str] = set()
        self._references = [(Reference(text), scene.path, scene.path) for _, text in scene.strings]
        """Each with the file that it is in, and the key of that file's group."""
        self._imports: list[tuple[str, Path, Path]] = []
        self._extensions: set[str] = set()
        self._count = 0

    def gather(self, plugins: Sequence[Path], include: Sequence[Path]) -> Contents:
        contents, scene = self._contents, self._scene
        contents.groups[scene.path] = {scene.path}
        for found in finding.given(plugins, ()):
            self._take_plugin(found)
        for path in scene.movable.values():
            if path not in contents.groups:
                self._require(path, path, f"The scene {scene.path.name} needs")
        for given in include:
            if not (path := _located(given.expanduser())).exists():
                raise EcsworldError(f"--include: There is no file or folder {given}.")
            self._require(path, scene.path, "--include names")
        # What is taken may name more, and its words may make an earlier reference match.
        before = -1
        while before != self._count:
            before = self._count
            self._take_required_plugins()
            for reference, file, group in list(self._references):
                self._follow(reference, file, group)
            for name, file, group in list(self._imports):
                self._follow_import(name, file, group)
        installed = {top for top in self._imported_packages() if _is_installed(top, contents.files)}
        contents.imports = {name for name, _, _ in self._imports if name.partition(".")[0] in installed}
        mentioned = " ".join([*self._words, *self._extensions, *contents.imports, scene.text]).casefold()
        contents.libraries = {name for name, sign in OPTIONAL_LIBRARIES.items() if re.search(sign, mentioned)}
        return contents

    def _take_plugin(self, found: finding.FoundPlugin) -> None:
        self._plugin_names.add(found.name.casefold())
        if isinstance(found.source, EntryPoint):
            self._contents.entry_points.append(found.source)
        elif isinstance(found.source, Path) and (path := _located(found.source)) not in self._contents.plugins:
            self._contents.plugins.append(path)
            self._shared.add(path.parent)
            self._take(path, path)

    def _take_required_plugins(self) -> None:
        """Those of the author's plugin folder and installed packages that the scene or a plugin asks for by name."""
        wanted = {name.strip().casefold() for name in self._wanted_plugins} - self._plugin_names
        imported = {top for top in self._imported_packages() if not file_of(top)}
        for found in [*finding.in_users_folder(), *finding.installed()]:
            if found.name.casefold() not in self._plugin_names and (
                found.name.casefold() in wanted or found.name in imported
            ):
                self._take_plugin(found)

    def _follow(self, reference: Reference, file: Path, group: Path) -> None:
        if file.suffix == ".py":
            _refuse_absolute(reference, file)
        plugin_folders = [finding.main_file(plugin).parent for plugin in self._contents.plugins]
        own = plugin_folders if group == self._scene.path else [finding.main_file(group).parent]
        for base in dict.fromkeys([file.parent, *own]):
            if matches := find_matches(reference, file, base, self._shared, self._words):
                if base != file.parent and group == self._scene.path:
                    group = self._contents.plugins[plugin_folders.index(base)]
                break
        else:
            # The game's working folder is one of these. They may be far from the plugin, so nothing is guessed.
            for base in (self._scene.path.parent, self._cwd):
                if matches := find_matches(reference, file, base, self._shared, self._words, guess=False):
                    group = self._scene.path
                    self._contents.working_folder = base if base == self._cwd else self._contents.working_folder
                    break
        for path in matches:
            self._take_if_public(path, group, base)

    def _follow_import(self, name: str, file: Path, group: Path) -> None:
        """Takes a module that lies beside the plugin, and is neither a plugin nor installed."""
        if (top := name.partition(".")[0]).casefold() in self._plugin_names:
            return
        for folder in dict.fromkeys([finding.main_file(group).parent, group.parent, self._cwd]):
            for path in (folder / f"{top}.py", folder / top):
                main = finding.main_file(path)
                if main.is_file() and Path(file_of(top) or main).resolve() == main.resolve() and top != "ecsworld":
                    self._contents.import_folders.add(folder)
                    self._take_if_public(path, group, folder)
                    return

    def _imported_packages(self) -> set[str]:
        return {name.partition(".")[0] for name, _, _ in self._imports}

    def _require(self, path: Path, group: Path, subject: str, near: Path | None = None) -> None:
        if why := why_private(path, near or path.parent):
            raise EcsworldError(f"{subject} {path}, which is never exported: it is {why}. Move or rename it.")
        self._take(path, group)

    def _take_if_public(self, path: Path, group: Path, near: Path) -> None:
        if path in self._contents.groups.get(group, ()) or path in self._contents.left_out:
            return
        if why := why_private(path, near):
            self._contents.left_out[path] = why
        else:
            self._take(path, group)

    def _take(self, path: Path, group: Path) -> None:
        members = self._contents.groups.setdefault(group, set())
        for file in self._files_in(path) if path.is_dir() else [path]:
            if file not in members:
                members.add(file)
                self._count += 1
                if self._count > MAX_FILES:
                    raise EcsworldError(f"With {path}, the game has over {MAX_FILES:,} files. Give it its own folder.")
                self._read(file, group)

    def _files_in(self, folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
        above = (*above, folder.resolve())
        for path in sorted(folder.iterdir()):
            if why := why_private(path, folder) or why_not_wanted(path):
                self._contents.left_out[path] = why
            elif path.is_file():
                yield path
            elif path.is_symlink() and any(each.is_relative_to(path.resolve()) for each in (*above, *self._shared)):
                self._contents.left_out[path] = "a link to a folder above it"
            elif path.is_dir():
                yield from self._files_in(path, above)

    def _read(self, file: Path, group: Path) -> None:
        """Notes what a file names in its turn."""
        if (suffix := file.suffix.casefold()) in _MODELS or file in self._scene.models:
            for used in self._files_of_model(file)[1:]:
                self._require(Path(os.path.normpath(used)), group, f"The model {file} needs", file.parent)
        elif suffix == ".py":
            with suppress(SyntaxError, ValueError, RecursionError):  # If the game imports it, the trial says so.
                facts = read_source(file.read_bytes(), str(file))
                self._references += [(reference, file, group) for reference in facts.references]
                self._imports += [(name, file, group) for name in facts.imports]
                self._words.update(map(str.casefold, facts.words))
                self._wanted_plugins |= facts.requires
        elif suffix in _DATA and file != self._scene.path and file.stat().st_size <= _MAX_DATA_BYTES:
            text = file.read_text(encoding="utf-8", errors="replace")
            self._references += [(Reference(name), file, group) for name in set(_FILE_NAME.findall(text))]
            self._words.update(re.findall(r"\w+", text.casefold()))

    def _files_of_model(self, file: Path) -> list[Path]:
        try:
            model = load_any_model(file)
        except ModelError:
            if file in self._scene.models:
                raise
            return [file]  # It may be a draft that the game never loads.
        self._extensions.update(model.extensions_used)
        return model.files


def _located(path: Path) -> Path:
    """Absolute, with its folder resolved. A link keeps its own name."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def _refuse_absolute(reference: Reference, file: Path) -> None:
    text, unknown, _ = reference.text.partition(ANY)
    if (
        reference.text.casefold().endswith(_ASSETS)
        and len(Path(text).parts) > 1 + bool(unknown)
        and absolute_target(text)
    ):
        raise EcsworldError(
            f"{file}:{reference.line}: {text} is a path on this computer only."
            " Put it beside the plugin, and build its path from __file__."
        )


def _is_installed(package: str, taken: set[Path]) -> bool:
    if package in sys.stdlib_module_names or package == "__main__":
        return package != "__main__"
    spec = find_spec(package)
    return spec is not None and (spec.origin is None or _located(Path(spec.origin)) not in taken)
