"""The render passes that plugins add, as plain data."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecsworld.colors import linear, to_color
from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError
from ecsworld.geometry import arrays
from ecsworld.maths import Point, Vec3, Vectors, to_number, to_position
from ecsworld.passes.shader_code import Code, to_code

Shader: TypeAlias = str | os.PathLike[str]
"""GLSL, or the path of a file of it."""

VERTICES_PER_PRIMITIVE = {"triangles": 3, "lines": 2, "points": 1}
BLENDS = ("solid", "alpha", "add")


@dataclass(frozen=True, slots=True, eq=False)
class PassGeometry:
    vertex_count: int
    vertices: dict[str, arrays.Floats]
    indices: NDArray[np.uint32] | None
    instance_count: int
    instances: dict[str, arrays.Floats]


@dataclass(slots=True, eq=False)
class Pass:
    name: str
    owner: str
    rank: tuple[float, int]
    vertex: Code | None
    """None for an effect."""
    fragment: Code
    mode: str = "triangles"
    blend: str = "solid"
    fog: bool = True
    enabled: bool = True
    uniforms: dict[str, NDArray[Any]] = field(default_factory=dict)
    geometry: PassGeometry | None = None
    origin: Vec3 = field(default_factory=Vec3)


class Passes:
    """A plugin's own GLSL. Nothing here needs OpenGL, so all of it may be called in setup.

    Passes run by order, and then as they were added. A shader's path starts from the plugin's folder.
    """

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._passes = Registry[Pass](ownership, "pass")
        self._first_added: dict[str, int] = {}
        """Each name's position in the order. Never cleared, so that reloading a plugin does not reorder its passes."""

    def add_effect(self, name: str, fragment: Shader, *, order: float = 0) -> None:
        """Runs a fragment shader over the finished picture, under the HUD."""
        self._add(name, order, None, to_code(self._ownership, fragment))

    def add_drawing(
        self,
        name: str,
        vertex: Shader,
        fragment: Shader,
        *,
        mode: Literal["triangles", "lines", "points"] = "triangles",
        blend: Literal["solid", "alpha", "add"] = "solid",
        fog: bool = True,
        order: float = 0,
    ) -> None:
        """Draws what set_geometry gives it, depth-tested with the world."""
        for what, value, choices in (("mode", mode, tuple(VERTICES_PER_PRIMITIVE)), ("blend", blend, BLENDS)):
            if value not in choices:
                raise BadValueError(f"A drawing's {what} is one of {', '.join(choices)}, not {value!r}.")
        added = self._add(name, order, to_code(self._ownership, vertex), to_code(self._ownership, fragment))
        added.mode, added.blend, added.fog = mode, blend, bool(fog)

    def set_uniforms(self, name: str, /, **values: Vectors | Point | os.PathLike[str]) -> None:
        """Each is a number, a vector, a matrix, an array of those, a colour's name, or a picture for a sampler2D."""
        found = self._find(name)
        for uniform, value in values.items():
            what = f"The uniform {uniform!r}"
            if isinstance(value, os.PathLike):
                value = arrays.to_pixels(value, what)
            elif isinstance(value, str):
                value = to_color(value) if found.vertex is None else linear(value)
            numbers = np.array(arrays.to_numbers(value, what))
            found.uniforms[uniform] = arrays.to_floats(numbers, what) if numbers.dtype.kind == "f" else numbers

    def set_geometry(
        self,
        name: str,
        vertices: Mapping[str, Vectors] | int,
        indices: ArrayLike | None = None,
        *,
        instances: Mapping[str, Vectors] | int = 1,
    ) -> None:
        """vertices and instances each give an array for some of the vertex shader's inputs, or only a count."""
        found = self._drawing(name)
        count, by_vertex = _attributes(vertices, "vertices")
        order = None
        if indices is not None or count % VERTICES_PER_PRIMITIVE[found.mode]:
            order = arrays.to_indices(indices, count, VERTICES_PER_PRIMITIVE[found.mode], "A drawing's")
        found.geometry = PassGeometry(count, by_vertex, order, *_attributes(instances, "instances"))

    def set_origin(self, name: str, position: Point) -> None:
        """The place in the world that a drawing's positions are measured from. At first it is (0, 0, 0)."""
        self._drawing(name).origin = to_position(position, "A drawing's origin")

    def enable(self, name: str, on: bool = True) -> None:
        self._find(name).enabled = bool(on)

    def _listed(self) -> dict[str, Pass]:
        return {name: self._passes[name] for name in self._passes}

    def _add(self, name: str, order: float, vertex: Code | None, fragment: Code) -> Pass:
        if not isinstance(name, str) or not name.strip() or ":" in name:
            raise BadValueError(f"A pass has a name without a colon, such as 'sepia', not {name!r}.")
        full_name = f"{self._ownership.owner}:{name}"
        rank = to_number(order, "A pass's order"), self._first_added.setdefault(full_name, len(self._first_added))
        self._passes.register(full_name, added := Pass(name, self._ownership.owner, rank, vertex, fragment))
        return added

    def _find(self, name: str) -> Pass:
        """The calling plugin's own pass is preferred."""
        own = f"{self._ownership.owner}:{name}"
        return self._passes[own if own in self._passes else name]

    def _drawing(self, name: str) -> Pass:
        if (found := self._find(name)).vertex is None:
            raise BadValueError(f"The pass {name!r} is an effect, and covers the screen. Use add_drawing for geometry.")
        return found


def _attributes(given: Mapping[str, Vectors] | int, noun: str) -> tuple[int, dict[str, arrays.Floats]]:
    if isinstance(given, int | np.integer) and 0 <= given < 2**31:
        return int(given), {}
    if not isinstance(given, Mapping) or not given:
        raise BadValueError(
            f"{noun} is a count, or arrays by name, as in {{'position': array}}, not {repr(given)[:60]}."
        )
    columns = {}
    for name, value in given.items():
        array = arrays.to_floats(value, f"The input {name!r}")
        columns[name] = arrays.to_rows(
            array[:, None] if array.ndim == 1 else array, f"The input {name!r}", (1, 2, 3, 4)
        )
    if len(counts := {len(array) for array in columns.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(array):,}" for name, array in columns.items())
        raise BadValueError(f"The arrays of {noun} need as many rows as each other: {lengths}.")
    return counts.pop(), columns
