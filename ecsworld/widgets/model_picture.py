"""A model's portrait, in its rest pose. It is rasterized with numpy, so it needs no place in the world."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ecsworld.gltf.model import Geometry, Model
from ecsworld.gltf.pose import is_skinned, posed
from ecsworld.images import Pixels, to_linear
from ecsworld.maths import Array
from ecsworld.props.models.prepared import load_with_hint

_YAW, _PITCH = math.radians(-30), math.radians(20)
_TO_VIEW = np.array(
    [(1, 0, 0), (0, math.cos(_PITCH), -math.sin(_PITCH)), (0, math.sin(_PITCH), math.cos(_PITCH))]
) @ np.array([(math.cos(_YAW), 0, math.sin(_YAW)), (0, 1, 0), (-math.sin(_YAW), 0, math.cos(_YAW))])
_LIGHT = np.array([-0.36, 0.72, 0.6])
_AMBIENT = 0.35
_SAMPLES_AT_ONCE = 1 << 19
_MAX_INSTANCES = 1000


def model_picture(path: Path, side: int) -> Pixels:
    """From the front, a little to one side and above, on a clear ground."""
    model = load_with_hint(path)
    parts = list(_placed(model))
    picture, depth = np.zeros((side * side, 4), np.uint8), np.full(side * side, -np.inf)
    if parts:
        low = np.min([corners.min(axis=(0, 1)) for _, corners in parts], axis=0)
        high = np.max([corners.max(axis=(0, 1)) for _, corners in parts], axis=0)
        scale = (side - 2) / max(*(high - low)[:2], 1e-30)
        for geometry, corners in parts:
            on_screen = (corners - (low + high) / 2) * (scale, -scale, scale) + side / 2
            _draw(model, geometry, on_screen, picture, depth)
    return picture.reshape(side, side, 4)


def _placed(model: Model) -> Iterator[tuple[Geometry, Array]]:
    """Each geometry, with the corners of its triangles in the view's space: (triangles, 3, 3)."""
    for number, node in enumerate(model.nodes):
        for geometry in () if node.mesh is None else model.meshes[node.mesh]:
            if geometry.mode == "triangles":
                own = np.identity(4)[None] if node.instances is None else node.instances[:_MAX_INSTANCES]
                corners = posed(model, number, geometry).positions[geometry.indices].reshape(-1, 3, 3)
                for matrix in np.identity(4)[None] if is_skinned(node, geometry) else model.rest[number] @ own:
                    yield geometry, (corners @ matrix[:3, :3].T + matrix[:3, 3]) @ _TO_VIEW.T


def _draw(model: Model, geometry: Geometry, corners: Array, picture: Pixels, depth: Array) -> None:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) * (1, -1, 1)
    normals *= np.sign(normals[:, 2:]) / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    shades = _AMBIENT + (1 - _AMBIENT) * np.maximum(normals @ _LIGHT, 0)
    material = model.materials[geometry.material]
    for triangles, pixels, weights in _fragments(corners[..., :2], math.isqrt(len(depth))):
        nearness = (corners[triangles, :, 2] * weights).sum(axis=1)
        color = _surface_color(model, geometry, geometry.indices.reshape(-1, 3)[triangles], weights)
        shown = nearness >= depth[pixels]
        if material.alpha_mode != "OPAQUE":
            shown &= color[:, 3] >= (material.alpha_cutoff if material.alpha_mode == "MASK" else 0.3)
        order = np.flatnonzero(shown)[np.argsort(nearness[shown], kind="stable")]
        lit = color[order, :3] * (1 if material.unlit else shades[triangles[order], None])
        lit += 0 if material.emissive_texture else np.array(material.emissive)
        # Of several that fall on one pixel, the last is kept, and that is the nearest.
        picture[pixels[order], :3], picture[pixels[order], 3] = lit.clip(0, 1) ** (1 / 2.2) * 255, 255
        depth[pixels[order]] = nearness[order]


def _fragments(corners: Array, side: int) -> Iterator[tuple[Array, Array, Array]]:
    """For each pixel that a triangle covers: the triangle, the pixel, and the weights of the three corners."""
    low = np.ceil(corners.min(axis=1) - 0.5).astype(int)
    size = np.maximum(np.floor(corners.max(axis=1) - 0.5).astype(int) - low + 1, 0)
    u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    areas = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    counts = size.prod(axis=1) * (np.abs(areas) > 1e-12)
    ends = np.cumsum(counts)
    for first in range(0, int(ends[-1]), _SAMPLES_AT_ONCE):
        samples = np.arange(first, min(first + _SAMPLES_AT_ONCE, ends[-1]))
        each = np.searchsorted(ends, samples, side="right")
        row, column = np.divmod(samples - (ends - counts)[each], size[each, 0])
        row, column = row + low[each, 1], column + low[each, 0]
        x, y = column + 0.5 - corners[each, 0, 0], row + 0.5 - corners[each, 0, 1]
        second, third = (x * v[each, 1] - y * v[each, 0]) / areas[each], (y * u[each, 0] - x * u[each, 1]) / areas[each]
        inside = (second >= -1e-9) & (third >= -1e-9) & (second + third <= 1 + 1e-9)
        second, third = second[inside], third[inside]
        yield each[inside], (row * side + column)[inside], np.column_stack([1 - second - third, second, third])


def _surface_color(model: Model, geometry: Geometry, vertices: Array, weights: Array) -> Array:
    """Linear RGBA."""
    material = model.materials[geometry.material]
    color = np.tile(material.base_color, (len(weights), 1))
    if geometry.colors is not None:
        color *= np.einsum("nij,ni->nj", geometry.colors[vertices], weights)
    texture = material.base_color_texture
    if texture is not None and (uvs := (geometry.uv0, geometry.uv1)[texture.uv_set]) is not None:
        image, transform = model.images[texture.image].pixels, np.array(texture.transform)
        uv = np.einsum("nij,ni->nj", uvs[vertices], weights) @ transform[:, :2].T + transform[:, 2]
        column, row = (np.floor(uv * image.shape[1::-1]).astype(int) % image.shape[1::-1]).T
        texels = image[row, column] / 255
        color *= np.column_stack([to_linear(texels[:, :3]), texels[:, 3]])
    return color
