"""PreparedModel: the data that all props of one model share. It is computed once, on a worker."""

import functools
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.gltf import ModelError, bounds
from ecsworld.gltf.model import Geometry, Model
from ecsworld.maths import Array
from ecsworld.props.models.bundled import bundled_hint
from ecsworld.props.models.decals import find_decals
from ecsworld.props.models.parts import Part, list_parts
from ecsworld.props.models.rig import Rig, build_rig
from ecsworld.props.models.structures import load_any_model

_MAX_LISTED_NAMES = 100
_SPAN_CACHE_SIZE = 256


@dataclass(eq=False)
class PreparedModel:
    model: Model
    geometries: list[Geometry]
    parts: list[Part]
    rig: Rig
    decals: frozenset[int]
    """The geometries that are coplanar with another surface of the model."""
    _spans: dict[bytes, tuple[float, float]] = field(default_factory=dict)
    _matches: dict[str, str | None] = field(default_factory=dict)

    def span(self, up: Array) -> tuple[float, float]:
        """The model's minimum and maximum along a vector, in its rest pose."""
        key = (np.round(up, 12) + 0.0).tobytes()
        if key not in self._spans:
            if len(self._spans) > _SPAN_CACHE_SIZE:
                self._spans.clear()
            box = bounds(self.model, matrix=np.array([(0, 0, 0, 0), (*up, 0), (0, 0, 0, 0), (0, 0, 0, 1)], float))
            self._spans[key] = float(box.min[1]), float(box.max[1])
        return self._spans[key]

    def variant(self, name: str | None) -> int | None:
        return None if name is None else self._find("variant", name, self.model.variants)

    def node(self, name: str) -> int:
        return self._find("node", name, [node.name for node in self.model.nodes])

    def nodes_under(self, name: str) -> set[int]:
        """Every node of that name, with all their descendants."""
        nodes, found = self.model.nodes, set()
        name = nodes[self.node(name)].name
        for number, node in enumerate(nodes):
            if node.name == name or node.parent in found:
                found.add(number)
        return found

    def clip(self, name: str | int) -> int:
        """A clip's index. A clip with no name is found by its number."""
        if name not in self.clip_names and str(name) in map(str, range(len(self.clip_names))):
            return int(name)
        return self._find("clip", str(name), self.clip_names)

    def clip_matching(self, word: str) -> str | None:
        """The clip whose name best matches a word, among those that contain it."""
        if word not in self._matches:
            names = [name for name in self.clip_names if word in name.casefold()]
            self._matches[word] = min(names, key=lambda it: (not it.casefold().startswith(word), len(it)), default=None)
        return self._matches[word]

    @property
    def bounds(self) -> Array:
        """The low and high corners in its rest pose, in the model's space."""
        return np.array([self.span(axis) for axis in np.identity(3)]).T

    def rigid_triangles(self, most: int) -> Array | None:
        """(n, 3, 3): those that are not skinned, at rest, in the model's space. None if there are more."""
        parts = [(part, self.geometries[part.geometry]) for part in self.parts if not part.skinned]
        parts = [(part, geometry) for part, geometry in parts if geometry.mode == "triangles"]
        if sum(len(geometry.indices) for _, geometry in parts) > 3 * most:
            return None
        placed = [np.zeros((0, 3))]
        for part, geometry in parts:
            matrix = self.model.rest[part.node] @ part.copy
            placed.append(geometry.positions[geometry.indices] @ matrix[:3, :3].T + matrix[:3, 3])
        return np.concatenate(placed).reshape(-1, 3, 3)

    @functools.cached_property
    def extents(self) -> Array:
        return np.asarray(np.ptp(self.bounds, axis=0))

    @functools.cached_property
    def clip_names(self) -> list[str]:
        return [clip.name or str(number) for number, clip in enumerate(self.model.clips)]

    def _find(self, noun: str, name: str, names: list[str]) -> int:
        for normalize in (str, str.casefold):
            normalized = list(map(normalize, names))
            if normalize(name) in normalized:
                return normalized.index(normalize(name))
        known = [known for known in names if known]
        listed = ", ".join(map(printable, known[:_MAX_LISTED_NAMES])) + ", ..." * (len(known) > _MAX_LISTED_NAMES)
        has = f" Its {noun}s are: {listed}." if known else f" It has no named {noun}s."
        file = printable(self.model.path.name)
        raise BadValueError(f"{file} has no {noun} called {name!r}.{did_you_mean(name, known)}{has}")


def prepare(model: Model, assume_decals: bool = False) -> PreparedModel:
    """assume_decals skips the search. Drawing a geometry as a decal is always correct, but costs a second draw."""
    geometries, parts = list_parts(model)
    decals = frozenset(range(len(geometries))) if assume_decals else find_decals(model, geometries, parts)
    return PreparedModel(model, geometries, parts, build_rig(model, geometries, parts), decals)


def load_prepared(path: Path) -> PreparedModel:
    return prepare(load_with_hint(path))


def load_with_hint(path: Path) -> Model:
    """If the file is missing, the error names the built-in model that may have been meant."""
    try:
        return load_any_model(path)
    except ModelError as error:
        if (hint := bundled_hint(path)) and not path.exists():
            raise ModelError(f"{error}{hint}", error.files) from None
        raise
