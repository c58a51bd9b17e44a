"""The files that a scene names, and its text for when they have been given other places."""

import copy
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import tomlkit

from ecsworld.errors import EcsworldError
from ecsworld.export.matching import absolute_target
from ecsworld.files.toml.limits import SCENE, check_toml_size
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.props.models.bundled import bundled_model
from ecsworld.scene.problems import ProblemReport, SceneSource
from ecsworld.scene.reading.file_lookup import FileLookup
from ecsworld.scene.reading.scene_file import read_text
from ecsworld.scene.reading.sections import parse_sections, to_valid_toml

_SKYBOX = "world", "skybox"


class SceneFiles:
    """It needs no plugin, so it checks only the scene's paths."""

    def __init__(self, path: Path) -> None:
        check_toml_size(text := read_text(path), path, SCENE)
        source = SceneSource(path, to_valid_toml(text))
        self._document, _ = parse_sections(source.text, path, {})
        self.path = path.parent.resolve() / path.name
        self.text = source.text
        self.requires: list[str] = []
        self.movable: dict[KeyPath, Path] = {}
        """The files whose paths can be rewritten."""
        self.models: set[Path] = set()
        self.strings: list[tuple[KeyPath, str]] = []
        """The text in its components, which may name files too."""
        report = ProblemReport(source)
        lookup = FileLookup(self.path.parent, report)
        for key, written in _strings_in(self._document, ()):
            if key[0] == "requires":
                self.requires.append(written)
            elif "components" in key:
                self.strings.append((key, written))
                if (target := absolute_target(written)) is not None and target.is_file():
                    self.movable[key] = target
            elif key[-1] == "model" and bundled_model(written) is None:
                self.movable[key] = lookup.model(written, key)
                self.models.add(self.movable[key])
            elif (key[0], *key[2:]) == ("structures", "file"):
                self.movable[key] = lookup.structure(written, key)
            elif key == _SKYBOX:
                faces = lookup.skybox(written, key) or ()
                self.movable.update({(*key, index): face for index, face in enumerate(faces)})
            elif key[:-1] == _SKYBOX:
                self.movable[key] = lookup.model(written, key)
        if problems := report.in_file_order():
            raise EcsworldError("\n".join(map(str, problems)))

    def rewritten(self, place_of: Callable[[Path], str], working_folder: str) -> str | None:
        """The scene with its paths leading to the files' new places. None if they do so as they are."""
        document, folder = copy.deepcopy(self._document), os.path.dirname(place_of(self.path))  # noqa: PTH120
        for key, file in self.movable.items():
            start = working_folder if "components" in key else folder
            path = Path(os.path.relpath(f"/{place_of(file)}", f"/{start}"))
            table: Any = document
            for step in key[:-2]:
                table = table[step]
            if isinstance(written := table[key[-2]], str):  # The folder of a skybox.
                if Path(written) == path.parent:
                    continue
                table[key[-2]] = [""] * 6
            if Path(table[key[-2]][key[-1]]) != path:
                table[key[-2]][key[-1]] = path.as_posix()
        return None if document == self._document else tomlkit.dumps(document)


def _strings_in(value: object, key: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings_in(item, (*key, step))
