"""A model's buffers and textures on the GPU, which all its placements share."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ecsworld.gltf.model import TEXTURE_SLOTS, Geometry, Material
from ecsworld.gltf.model import Texture as TextureUse
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, UniformBlock, VertexArray
from ecsworld.gpu.texture import FloatTexture, Texture, image_texture
from ecsworld.paths import SHADERS
from ecsworld.resources.models import Asset

ATTRIBUTES = ("positions", "normals", "tangents", "uv0", "uv1", "colors", "joints", "weights")
"""In the order of their locations in prop_instance.glsl."""
_COLOR_SLOTS = ("base_color", "emissive", "specular_color")


@dataclass(frozen=True, slots=True)
class GpuGeometry:
    vertices: VertexArray
    indices: Buffer
    missing: list[int]
    """The locations of the attributes that it lacks."""
    morphs: FloatTexture | None


@dataclass(frozen=True, slots=True)
class GpuMaterial:
    uniforms: UniformBlock
    textures: dict[str, tuple[Texture, TextureUse]]


class GpuModel:
    def __init__(self, asset: Asset) -> None:
        self._asset = asset
        self._textures: dict[tuple[int, bool], Texture] = {}
        self._palette = FloatTexture()
        self._palette_version = -1
        self._owned: list[Buffer | VertexArray | UniformBlock | Texture] = [self._palette]
        self.geometries: list[GpuGeometry] = []
        self.materials: list[GpuMaterial] = []
        self.ready = False
        self.steps = self._upload()
        """Each uploads one texture or geometry, so that a large model is spread over frames."""

    def palette(self) -> Texture:
        poses = self._asset.poses
        if self._palette_version != poses.version:
            self._palette_version = poses.version
            self._palette.fill(poses.palette[: poses.end])
        return self._palette

    def delete(self) -> None:
        for thing in self._owned:
            thing.delete()

    def _upload(self) -> Iterator[None]:
        prepared = self._asset.prepared
        for geometry in prepared.geometries:
            self.geometries.append(self._geometry(geometry))
            yield
        for material in prepared.model.materials:
            textures = {}
            for slot, use in material.textures.items():
                is_color = slot in _COLOR_SLOTS or (slot == "metallic_roughness" and material.specular_glossiness)
                textures[slot] = self._texture(use.image, is_color), use
                yield
            self.materials.append(GpuMaterial(_material_uniforms(material), textures))
            self._owned.append(self.materials[-1].uniforms)
        self.ready = True

    def _geometry(self, geometry: Geometry) -> GpuGeometry:
        arrays = dict(enumerate(getattr(geometry, name) for name in ATTRIBUTES))
        present = {location: array for location, array in arrays.items() if array is not None}
        data, indices = Buffer(np.hstack(list(present.values()), dtype=np.float32)), Buffer(geometry.indices)
        vertices = VertexArray(indices)
        vertices.read_floats(data, {location: array.shape[1] for location, array in present.items()})
        self._owned += [data, indices, vertices]
        morphs = None
        if geometry.morphs is not None:
            targets, count, _ = geometry.morphs.positions.shape
            texels = np.zeros((count, targets, 2, 4), np.float32)
            texels[:, :, 0, :3] = geometry.morphs.positions.swapaxes(0, 1)
            if geometry.morphs.normals is not None:
                texels[:, :, 1, :3] = geometry.morphs.normals.swapaxes(0, 1)
            self._owned.append(morphs := FloatTexture())
            morphs.fill(texels)
        return GpuGeometry(vertices, indices, [location for location in arrays if location not in present], morphs)

    def _texture(self, image: int, is_color: bool) -> Texture:
        if (image, is_color) not in self._textures:
            pixels = self._asset.prepared.model.images[image].pixels
            texture = image_texture(pixels, gl.GL_SRGB8_ALPHA8 if is_color else gl.GL_RGBA8)
            texture.make_mipmaps()
            self._textures[image, is_color] = texture
            self._owned.append(texture)
        return self._textures[image, is_color]


class GpuModels(dict[Asset, GpuModel]):
    def __init__(self) -> None:
        super().__init__()
        self.arriving: list[Asset] = []
        """New versions of models, uploaded before they replace the old so that no frame goes without."""


def _material_uniforms(material: Material) -> UniformBlock:
    uniforms = UniformBlock(SHADERS / "material.glsl")
    uniforms["base_color"] = material.base_color
    uniforms["emissive"] = *material.emissive, material.normal_scale
    uniforms["surface"] = material.metallic, material.roughness, material.occlusion_strength, material.transmission
    uniforms["specular"] = *material.specular_color, material.specular
    cutoff = material.alpha_cutoff if material.alpha_mode == "MASK" else 0
    uniforms["optics"] = ((material.ior - 1) / (material.ior + 1)) ** 2, cutoff, material.alpha_mode == "BLEND", 0
    uniforms["switches"] = material.unlit, material.specular_glossiness, material.normal_texture is not None, 0
    for slot, use in material.textures.items():
        row = 2 * TEXTURE_SLOTS.index(slot)
        uniforms["uv_rows"][row : row + 2] = (*use.transform[0], use.uv_set), (*use.transform[1], 0)
    uniforms.upload()
    return uniforms
