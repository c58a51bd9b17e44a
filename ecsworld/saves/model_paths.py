"""Finds a spawned prop's model again when the game runs from another folder, or the world has moved with it."""

import functools
import os
from contextlib import suppress
from pathlib import Path

from ecsworld.components import Prop
from ecsworld.saves.file import Fields


class ModelPaths:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places = functools.lru_cache(1024)(self._find_places)
        self._is_file = functools.lru_cache(1024)(os.path.isfile)

    def noted(self, prop: Prop, fields: Fields) -> Fields:
        places = self._places(os.fspath(prop.model)) if isinstance(prop.model, str | os.PathLike) else []
        return {**fields, "$places": places} if places else fields

    def find(self, prop: Prop, fields: Fields) -> None:
        """A path that still leads to a file is left as it was written."""
        if isinstance(prop.model, str | os.PathLike) and not self._is_file(os.fspath(prop.model)):
            for place in fields.get("$places", ()):
                if self._is_file(path := os.path.normpath(self._folder / place)):
                    prop.model = path if isinstance(prop.model, str) else Path(path)
                    return

    def _find_places(self, written: str) -> list[str]:
        if not os.path.isfile(written):  # noqa: PTH113 - Path's raises in a folder that may not be read
            return []
        places = [Path(written).resolve()]
        with suppress(ValueError):  # It is on another drive.
            places.append(Path(os.path.relpath(places[0], self._folder)))
        return [place.as_posix() for place in places]
