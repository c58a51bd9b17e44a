"""The box that stands in for a model that cannot be loaded."""

from pathlib import Path

import numpy as np

from ecsworld.gltf.model import Bounds, Geometry, GltfImage, GltfMaterial, GltfSampler, GltfTexture, Model, Node
from ecsworld.images import read_rgba
from ecsworld.paths import ASSETS
from ecsworld.voxel.layout import NORMALS, RIGHTS, UPS

_NEAREST = 0x2600


def placeholder_model(path: Path) -> Model:
    uv = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    faces = [(uv - 0.5) @ (RIGHTS[face], UPS[face]) + np.array(NORMALS[face]) / 2 for face in range(6)]
    positions = (np.concatenate(faces) + np.array((0, 0.5, 0))).astype(np.float32)
    indices = (np.arange(6)[:, None] * 4 + (0, 1, 2, 0, 2, 3)).astype(np.uint32).ravel()
    extent = Bounds(np.array([-0.5, 0, -0.5]), np.array([0.5, 1, 0.5]))
    box = Geometry("triangles", indices, positions, extent, 0, uv0=np.tile(uv, (6, 1)))
    node = Node("placeholder", -1, np.zeros(3), np.array([0.0, 0, 0, 1]), np.ones(3), np.identity(4), mesh=0)
    material = GltfMaterial(
        "placeholder", unlit=True, base_color_texture=GltfTexture(0, GltfSampler(mag_filter=_NEAREST))
    )
    image = GltfImage("missing", read_rgba(ASSETS / "textures" / "missing.png"))
    return Model(path, [path], [], [node], np.identity(4)[None], [[box]], [material], [image], [], [], [], [])
