"""A loaded model: plain data, all of it finite and in range.

Arrays are C-contiguous and may be shared between parts, so treat them as read-only. Matrices follow the
maths convention (`matrix @ column`). Indices point into the `Model`'s lists, which hold only what the loaded
scene uses, so they differ from the file's.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.uint32]
Rgb: TypeAlias = tuple[float, float, float]
Rgba: TypeAlias = tuple[float, float, float, float]
UvTransform: TypeAlias = tuple[tuple[float, float, float], tuple[float, float, float]]

Mode: TypeAlias = Literal["points", "lines", "triangles"]
AlphaMode: TypeAlias = Literal["OPAQUE", "MASK", "BLEND"]
LightKind: TypeAlias = Literal["directional", "point", "spot"]
ChannelPath: TypeAlias = Literal["translation", "rotation", "scale", "weights"]
Interpolation: TypeAlias = Literal["STEP", "LINEAR", "CUBICSPLINE"]

TEXTURE_SLOTS = (
    "base_color",
    "metallic_roughness",
    "normal",
    "occlusion",
    "emissive",
    "specular",
    "specular_color",
    "transmission",
)


@dataclass(frozen=True, eq=False, slots=True)
class Bounds:
    """An axis-aligned box."""

    min: Doubles  # (3,)
    max: Doubles  # (3,)


@dataclass(frozen=True, eq=False, slots=True)
class Morphs:
    """A geometry's morph targets, as displacements. There is one target for each of its node's weights."""

    positions: Floats  # (targets, vertices, 3)
    normals: Floats | None = None  # (targets, vertices, 3)
    tangents: Floats | None = None  # (targets, vertices, 3)


@dataclass(frozen=True, eq=False, slots=True)
class Geometry:
    """One glTF primitive, with at least one point, line or triangle."""

    mode: Mode
    indices: Indices  # flat: one, two or three to an element
    positions: Floats  # (vertices, 3)
    bounds: Bounds  # of the vertices that the indices use
    material: int
    normals: Floats | None = None  # (vertices, 3), unit; None: shade flat
    tangents: Floats | None = None  # (vertices, 4), unit xyz and w = 1 or -1; only with normals
    uv0: Floats | None = None  # (vertices, 2); (0, 0) is an image's top left corner
    uv1: Floats | None = None
    colors: Floats | None = None  # (vertices, 4), linear, 0..1
    joints: NDArray[np.uint16] | None = None  # (vertices, 4 or 8 or ...), into any of its nodes' `Skin.joints`
    weights: Floats | None = None  # one for each of those; each row sums to 1
    morphs: Morphs | None = None
    variants: dict[int, int] = field(default_factory=dict)  # index into `Model.variants` -> material


@dataclass(frozen=True, slots=True)
class GltfSampler:
    """Filtering and wrapping, as OpenGL enums."""

    mag_filter: int = 0x2601  # GL_LINEAR
    min_filter: int = 0x2703  # GL_LINEAR_MIPMAP_LINEAR
    wrap_s: int = 0x2901  # GL_REPEAT
    wrap_t: int = 0x2901


@dataclass(frozen=True, slots=True)
class GltfTexture:
    """One use of an image by a material."""

    image: int
    sampler: GltfSampler = GltfSampler()
    uv_set: int = 0  # 0 for `Geometry.uv0`, 1 for `Geometry.uv1`
    transform: UvTransform = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0))  # two rows, applied to (u, v, 1)


@dataclass(frozen=True, eq=False, slots=True)
class GltfImage:
    """Pixels as stored: whether they are sRGB depends on the slot that uses them."""

    name: str
    pixels: NDArray[np.uint8]  # (height, width, 4), top row first, straight alpha


@dataclass(frozen=True, slots=True)
class GltfMaterial:
    """Linear factors and their textures. The defaults are glTF's default material.

    With `specular_glossiness`, the diffuse colour and texture are in `base_color`, the specular-glossiness
    texture is in `metallic_roughness_texture`, the specular factor is in `specular_color`, `roughness` is
    1 - glossiness, and `metallic` is 0.
    """

    name: str = ""
    base_color: Rgba = (1.0, 1.0, 1.0, 1.0)
    metallic: float = 1.0
    roughness: float = 1.0
    emissive: Rgb = (0.0, 0.0, 0.0)  # strength multiplied in
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0
    alpha_mode: AlphaMode = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    ior: float = 1.5  # at least 1
    specular: float = 1.0
    specular_color: Rgb = (1.0, 1.0, 1.0)
    transmission: float = 0.0
    specular_glossiness: bool = False
    base_color_texture: GltfTexture | None = None
    metallic_roughness_texture: GltfTexture | None = None
    normal_texture: GltfTexture | None = None
    occlusion_texture: GltfTexture | None = None
    emissive_texture: GltfTexture | None = None
    specular_texture: GltfTexture | None = None
    specular_color_texture: GltfTexture | None = None
    transmission_texture: GltfTexture | None = None

    @property
    def textures(self) -> dict[str, GltfTexture]:
        """The filled slots, by their names in `TEXTURE_SLOTS`."""
        return {slot: texture for slot in TEXTURE_SLOTS if (texture := getattr(self, f"{slot}_texture"))}


@dataclass(frozen=True, slots=True)
class GltfLight:
    """A punctual light at its node's origin, shining along the node's -z."""

    name: str
    kind: LightKind
    color: Rgb
    intensity: float  # lux if directional, else candela
    range: float | None  # None: unlimited
    inner_cone_angle: float  # radians from the axis, less than the outer angle
    outer_cone_angle: float


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A scene node. `matrix` is exact; translation, rotation and scale lose any shear in it."""

    name: str  # empty if the file gives none; not unique
    parent: int  # less than this node's own index; -1 for a root
    translation: Doubles  # (3,)
    rotation: Doubles  # (4,), unit, xyzw
    scale: Doubles  # (3,)
    matrix: Doubles  # (4, 4), relative to the parent
    mesh: int | None = None
    skin: int | None = None  # moves only those of the mesh's geometries that have joints
    light: int | None = None
    weights: Floats = field(default_factory=lambda: np.zeros(0, np.float32))  # one for each morph target
    instances: Doubles | None = None  # (count, 4, 4), each applied before the node's world matrix


@dataclass(frozen=True, eq=False, slots=True)
class Skin:
    """A vertex of joint j goes to model space by `world[joints[j]] @ inverse_bind_matrices[j]`."""

    name: str
    joints: NDArray[np.int32]  # indices into `Model.nodes`
    inverse_bind_matrices: Doubles  # (joints, 4, 4)


@dataclass(frozen=True, eq=False, slots=True)
class Channel:
    """Keyframes for one property of one node.

    `values` is (keys, width), where width is 3, 4 (xyzw, unit) or the node's number of weights. For
    CUBICSPLINE it is (keys, 3, width): in-tangent, value, out-tangent.
    """

    node: int
    path: ChannelPath
    interpolation: Interpolation
    times: Doubles  # (keys,), seconds, strictly increasing; there may be only one
    values: Floats


@dataclass(frozen=True, eq=False, slots=True)
class Clip:
    """One animation. No two of its channels share both node and path."""

    name: str | None
    duration: float  # the last keyframe's time; may be 0
    channels: list[Channel]


@dataclass(frozen=True, eq=False, slots=True)
class Model:
    """The default scene of a glTF file. Names are as written: pass them through `printable` to show them."""

    path: Path
    files: list[Path]  # every file read or looked for, the model's own first
    warnings: list[str]
    nodes: list[Node]  # parents before children
    rest: Doubles  # (nodes, 4, 4): world matrices with no clip applied
    meshes: list[list[Geometry]]
    materials: list[GltfMaterial]
    images: list[GltfImage]
    lights: list[GltfLight]
    variants: list[str]
    skins: list[Skin]
    clips: list[Clip]
    generator: str = ""
    copyright: str = ""
    extensions_used: list[str] = field(default_factory=list)
    extensions_unsupported: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # what else the file holds that has no effect
