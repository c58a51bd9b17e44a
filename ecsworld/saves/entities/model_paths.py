"""Finds the files that saved values name, when the game runs from another folder or from a copy of the project."""

import functools
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ecsworld.components import Prop
from ecsworld.saves.entities.records import Records
from ecsworld.saves.storage.relocation import Move, Relocation, parts_of
from ecsworld.saves.storage.schema import Meta
from ecsworld.serialization.value_types import Fields
from ecsworld.voxel.structures.structure import SUFFIXES

_ASSETS = (".glb", ".gltf", *SUFFIXES, ".wav", ".ogg", ".mp3", ".flac", ".png", ".jpg", ".jpeg", ".webp")
"""Text is taken for a path only if it is an absolute one to such a file."""


class ModelPaths:
    def __init__(self, world: Path, meta: Meta, scene: Path | None, records: Records) -> None:
        """meta is as it was saved. It corrects the paths in all records at once, even those of absent plugins."""
        self._folder = world.parent
        self._places = functools.lru_cache(1024)(self._find_places)
        self._is_file = functools.lru_cache(1024)(os.path.isfile)
        known = () if meta.folder else dict.fromkeys(self._moves_in(records))
        self._relocation = Relocation(world, meta, scene, known)
        if self._relocation.possible:
            for key, name, fields in [(key, *row) for key, rows in records.of.items() for row in rows.items()]:
                with suppress(RecursionError):
                    if (moved := self._relocated(fields)) is not fields:
                        records.put(key, name, {**(records.get(key, name) or {}), **moved})

    def with_places(self, prop: Prop, fields: Fields) -> Fields:
        """Adds $places: the model's absolute path, and its path from the world's folder."""
        places = self._places(os.fspath(prop.model)) if isinstance(prop.model, str | os.PathLike) else []
        return {**fields, "$places": places} if places else fields

    def find(self, prop: Prop, fields: Fields) -> None:
        """A path that still leads to a file is left as it was written, unless that file is the original project's."""
        if not isinstance(prop.model, str | os.PathLike):
            return
        if self._is_file(written := os.fspath(prop.model)):
            path = self._relocation.follow(os.path.abspath(written))  # noqa: PTH100 - it is quicker
        else:
            places = (os.path.normpath(self._folder / place) for place in fields.get("$places", ()))
            found = next(filter(self._is_file, places), None)
            path = None if found is None else self._relocation.follow(found) or Path(found)
        if path is not None:
            prop.model = str(path) if isinstance(prop.model, str) else path

    def _find_places(self, written: str) -> list[str]:
        if not os.path.isfile(written):  # noqa: PTH113 - Path's raises in a folder that may not be read
            return []
        places = [Path(written).resolve()]
        with suppress(ValueError):  # It is on another drive.
            places.append(Path(os.path.relpath(places[0], self._folder)))
        return [place.as_posix() for place in places]

    def _moves_in(self, records: Records) -> Iterator[Move]:
        """A model's two places, absolute and from the world's folder, show where that folder was."""
        for rows in records.of.values():
            match rows.get("Prop", {}).get("$places"):
                case [str(absolute), str(relative)]:
                    steps = PurePosixPath(relative).parts
                    up = steps.count("..")
                    old = parts_of(absolute)[: up - len(steps)]
                    if old and up < len(self._folder.parts):
                        yield Move(old, self._folder.parents[up - 1] if up else self._folder)

    def _relocated(self, value: Any) -> Any:
        """An encoded value with its paths relocated. It is the same object if none has changed."""
        if type(value) is str:
            path = self._relocation.follow(value) if value[-10:].lower().endswith(_ASSETS) else None
            return value if path is None else str(path)
        if type(value) is list:
            items = list(map(self._relocated, value))
            return value if all(new is old for new, old in zip(items, value, strict=True)) else items
        if not isinstance(value, dict):
            return value
        if type(written := value.get("$path")) is str:
            path = self._relocation.follow(written)
            return value if path is None else {**value, "$path": path.as_posix()}
        keys, values = list(value), list(value.values())
        new_keys, new_values = self._relocated(keys), self._relocated(values)
        return value if new_keys is keys and new_values is values else dict(zip(new_keys, new_values, strict=True))
