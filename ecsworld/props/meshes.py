"""Turns a Mesh into a model, which is then placed, drawn and collided with like any other."""

import functools
from concurrent.futures import Future
from pathlib import Path

import numpy as np

from ecsworld.components.mesh import Mesh
from ecsworld.geometry.origins import origin_of_points, shifted
from ecsworld.gltf.model import Bounds, Geometry, GltfImage, GltfMaterial, GltfSampler, GltfTexture, Model, Node
from ecsworld.images import to_linear
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.models.prepared import PreparedModel, prepare

ROUGHNESS = 0.8
_PIXELATED = GltfSampler(mag_filter=0x2600)
_MAX_DECAL_SEARCH = 256
"""In triangles. A mesh is prepared within one frame, and searching a larger one for decals would stall it."""


class MeshAsset(ModelAsset):
    """The asset of a Mesh. It has no file, and is ready at once."""


def register_mesh(models: Models, mesh: Mesh) -> Path:
    """Adds a mesh to the Models, and returns its key. The keys of files are absolute paths, so they cannot clash."""
    if (path := _key(mesh.digest)) not in models.assets:
        job = Future[PreparedModel]()
        job.set_result(prepare(_model(mesh), assume_decals=mesh.indices.size > 3 * _MAX_DECAL_SEARCH))
        models.assets[path] = MeshAsset(path, job)
    return path


@functools.lru_cache(maxsize=256)
def _key(digest: str) -> Path:
    """A new Path is slow to make and to hash, and thousands of props may share a mesh."""
    return Path(f"mesh-{digest}")


def _model(mesh: Mesh) -> Model:
    # The kernels are compiled for arrays that can be written.
    positions, indices = mesh.positions.copy(), mesh.indices.flatten()
    used = np.zeros(len(positions), bool)
    used[indices] = True
    place = np.identity(4)
    if mesh._precise is not None:
        origin = origin_of_points(mesh._precise[used])
        positions, place[:3, 3] = shifted(mesh._precise, origin), origin
    points = np.ascontiguousarray(positions[used].T, np.float64)
    colors, blends = None, mesh.texture is not None and mesh.texture[..., 3].min() < 255
    if mesh.colors is not None:
        colors = np.column_stack([to_linear(mesh.colors[:, :3]), mesh.colors[:, 3]]).astype(np.float32)
        blends = blends or colors[:, 3].min() < 1
    extent = Bounds(points.min(axis=1), points.max(axis=1))
    geometry = Geometry("triangles", indices, positions, extent, 0, mesh.normals, uv0=mesh.uvs, colors=colors)
    images = [] if mesh.texture is None else [GltfImage("", mesh.texture)]
    material = GltfMaterial(
        metallic=0.0,
        roughness=ROUGHNESS,
        alpha_mode="BLEND" if blends else "OPAQUE",
        double_sided=mesh.double_sided,
        base_color_texture=GltfTexture(0, _PIXELATED if mesh.pixelated else GltfSampler()) if images else None,
    )
    node = Node("", -1, place[:3, 3], np.array([0.0, 0, 0, 1]), np.ones(3), place, mesh=0)
    return Model(Path("The mesh"), [], [], [node], place[None], [[geometry]], [material], images, [], [], [], [])
