"""Triangles made from arrays, for a Prop to show."""

import hashlib
import io
import os
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecsworld.errors import BadValueError
from ecsworld.geometry import arrays, shapes
from ecsworld.geometry.origins import precise_if_far
from ecsworld.maths import Point, Vectors, to_number, to_scale

Picture: TypeAlias = ArrayLike | os.PathLike[str]

_ARRAYS = ("positions", "indices", "normals", "colors", "uvs", "texture")
_FLAGS = ("double_sided", "pixelated")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Mesh:
    """A model made from arrays: `Prop(Mesh(positions, indices))`. A triangle's front is anticlockwise.

    It keeps read-only copies and never changes. Props with equal meshes are drawn together.
    """

    positions: NDArray[np.float32]
    indices: NDArray[np.uint32]
    """Three vertices to a row."""
    normals: NDArray[np.float32] | None
    """With none, each triangle is shaded flat."""
    colors: NDArray[np.float32] | None
    """sRGB and opacity, from 0 to 1."""
    uvs: NDArray[np.float32] | None
    """(0, 0) is the texture's top left corner."""
    texture: NDArray[np.uint8] | None
    double_sided: bool
    pixelated: bool
    digest: str = field(init=False)
    """The same for equal meshes."""
    _precise: NDArray[np.float64] | None = field(init=False)
    """The positions as given, if they are so far from the origin that 32 bits would change their shape."""

    def __init__(
        self,
        positions: Vectors,
        indices: ArrayLike | None = None,
        *,
        normals: Vectors | Literal["smooth"] | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        texture: Picture | None = None,
        double_sided: bool = False,
        pixelated: bool = False,
    ) -> None:
        points = arrays.to_rows(positions, "A mesh's positions", (3,))
        count = len(points)
        if not count:
            raise BadValueError("A mesh needs at least one triangle, and this has no positions.")
        triangles = arrays.to_indices(indices, count, 3, "A mesh's").reshape(-1, 3)
        precise = precise_if_far(positions, points, triangles)
        if isinstance(normals, str) and normals == "smooth":
            normals = shapes.smooth_normals(points if precise is None else precise, triangles)
        if texture is not None and uvs is None:
            raise BadValueError("A mesh with a texture needs uvs, to say where each vertex is in it.")
        made: dict[str, Any] = {
            "positions": points,
            "indices": triangles,
            "normals": None
            if normals is None
            else arrays.normalized(arrays.to_rows(normals, "A mesh's normals", (3,), count)),
            "colors": None if colors is None else arrays.to_colors(colors, "A mesh's colors", count),
            "uvs": None if uvs is None else arrays.to_rows(uvs, "A mesh's uvs", (2,), count),
            "texture": None if texture is None else arrays.to_pixels(texture, "A mesh's texture"),
            "_precise": precise,
        }
        digest = hashlib.sha256(bytes([bool(double_sided), bool(pixelated)]))
        for name, array in made.items():
            if array is not None:
                array.flags.writeable = False
                digest.update(f"{name}{array.shape}".encode())
                digest.update(array)
        self.__dict__.update(
            made, double_sided=bool(double_sided), pixelated=bool(pixelated), digest=digest.hexdigest()[:32]
        )

    @classmethod
    def box(cls, size: Point | float = 1.0, *, texture: Picture | None = None, pixelated: bool = False) -> Self:
        """Centred on the origin. Each face shows the whole texture."""
        sides = [to_number(side, "A box's size", 0) for side in to_scale(size)]
        positions, indices, normals, uvs = shapes.box()
        return cls(positions * sides, indices, normals=normals, uvs=uvs, texture=texture, pixelated=pixelated)

    @classmethod
    def sphere(cls, radius: float = 0.5, *, texture: Picture | None = None, pixelated: bool = False) -> Self:
        """Centred on the origin. The texture wraps round it as a map does a globe."""
        normals, indices, uvs = shapes.sphere()
        positions = normals * to_number(radius, "A sphere's radius", 0)
        return cls(positions, indices, normals=normals, uvs=uvs, texture=texture, pixelated=pixelated)

    @classmethod
    def plane(
        cls, width: float = 1.0, depth: float | None = None, *, texture: Picture | None = None, pixelated: bool = False
    ) -> Self:
        """Level, centred on the origin, and seen from both sides. The texture's top is to the north."""
        sides = to_number(width, "A plane's width", 0), 1, to_number(width if depth is None else depth, "Its depth", 0)
        positions, indices, uvs = shapes.plane()
        return cls(positions * sides, indices, uvs=uvs, texture=texture, pixelated=pixelated, double_sided=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mesh) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.positions):,} vertices and {len(self.indices):,} triangles>"

    def __deepcopy__(self, memo: object) -> Self:
        return self


def mesh_to_bytes(mesh: Mesh) -> bytes:
    file = io.BytesIO()
    parts = {name: value for name in _ARRAYS + _FLAGS if (value := getattr(mesh, name)) is not None}
    if mesh._precise is not None:
        parts["positions"] = mesh._precise
    np.savez_compressed(file, **parts)
    return file.getvalue()


def mesh_from_bytes(data: bytes) -> Mesh:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as parts:
            return Mesh(**{name: parts[name] for name in _ARRAYS + _FLAGS if name in parts})
    except Exception as error:  # On damaged data, numpy, zipfile and zlib raise almost any type.
        raise BadValueError(f"The saved mesh is damaged: {error}") from error
