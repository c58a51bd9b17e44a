"""Gives each of a game's files its place in the export, without the names of the author's folders above it."""

import os
import shutil
from pathlib import Path

from ecsworld.errors import EcsworldError
from ecsworld.export.gathering import Contents
from ecsworld.export.manifest import Manifest


class Layout:
    """The scene's folder is `main`. Files from elsewhere go in a numbered folder for each place that they came from."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        scene = contents.scene.path
        roots = {key: _common_folder([key, *files]) for key, files in contents.groups.items()}
        main = _common_folder([*contents.groups[scene], contents.working_folder / "_"])
        # A plugin that is above the scene, or beside its folder, may find the scene's files by relative paths.
        main = min((roots[it] for it in contents.plugins if main.is_relative_to(roots[it])), default=main)
        self._roots = {main: "main"}
        for root in sorted(roots.values()):
            if not root.is_relative_to(main):
                self._roots.setdefault(root, str(len(self._roots)))
        self._root_of = {key: main if root.is_relative_to(main) else root for key, root in roots.items()}
        self.places = {self._place(file, key): file for key, files in contents.groups.items() for file in files}
        """The files, by their paths in the export."""

    def copy_to(self, folder: Path) -> None:
        scene, working_folder = self._contents.scene, self._working_folder()
        (folder / working_folder).mkdir(parents=True)
        for place, file in self.places.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / place)
        if (text := scene.rewritten(self._place_of_key, working_folder)) is not None:
            (folder / self._place_of_key(scene.path)).write_text(text, encoding="utf-8", errors="surrogateescape")

    def manifest(self, name: str) -> Manifest:
        contents = self._contents
        import_folders = {
            Path(place).parents[len(file.relative_to(folder).parts) - 1].as_posix()
            for folder in contents.import_folders
            for place, file in self.places.items()
            if folder in (file.parent, file.parent.parent) and file.suffix == ".py"
        }
        return Manifest(
            name,
            self._place_of_key(contents.scene.path),
            self._working_folder(),
            list(map(self._place_of_key, contents.plugins)),
            {point.name: point.value for point in contents.entry_points},
            sorted(import_folders),
        )

    def _working_folder(self) -> str:
        return self._place(self._contents.working_folder, self._contents.scene.path)

    def _place_of_key(self, key: Path) -> str:
        return self._place(key, key)

    def _place(self, path: Path, key: Path) -> str:
        root = self._root_of[key]
        return Path(self._roots[root], path.relative_to(root)).as_posix()


def _common_folder(files: list[Path]) -> Path:
    if len(drives := {file.anchor: file for file in files}) > 1:
        raise EcsworldError(f"{' and '.join(map(str, drives.values()))} must be on one drive. Move them together.")
    return Path(os.path.commonpath([file.parent for file in files]))
