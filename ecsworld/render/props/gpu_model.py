"""A model's buffers and textures on the GPU, which all its props share."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from ecsworld.gltf.model import TEXTURE_SLOTS, Geometry, GltfMaterial, GltfSampler, GltfTexture
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, UniformBlock, VertexArray
from ecsworld.gpu.device import max_anisotropy
from ecsworld.gpu.texture import BufferTexture, Texture, image_texture
from ecsworld.paths import SHADERS
from ecsworld.props.assets import ModelAsset
from ecsworld.render.props.alpha_textures import count_alphas, min_alpha_of, premultiplied_texture
from ecsworld.render.props.vertex_texels import texel_layout, vertex_texels

ATTRIBUTES = ("positions", "normals", "tangents", "uv0", "uv1", "colors", "joints", "weights")
"""In the order of their locations in prop_instance.glsl."""
_COLOR_SLOTS = ("base_color", "emissive", "specular_color")


@dataclass(frozen=True, slots=True)
class GpuGeometry:
    vertices: VertexArray
    indices: Buffer
    missing: list[int]
    """The locations of the attributes that it lacks."""
    morphs: BufferTexture | None
    """Its morph targets, and its joints after the first four."""
    layout: tuple[int, int]
    """The layout of that texture, from texel_layout."""


@dataclass(frozen=True, slots=True)
class GpuMaterial:
    uniforms: UniformBlock
    textures: dict[str, tuple[Texture, GltfTexture]]


class GpuModel:
    def __init__(self, asset: ModelAsset) -> None:
        self._asset = asset
        self._textures: dict[tuple[int, bool, int | None], Texture] = {}
        """By image, whether it is a colour, and its min_alpha if it is premultiplied."""
        self._alphas: dict[int, tuple[int, int]] = {}
        self._palette = BufferTexture()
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
            self.materials.append((yield from self._material(material)))
        self.ready = True

    def _material(self, material: GltfMaterial) -> Generator[None, None, GpuMaterial]:
        base, min_alpha, dithered = material.base_color_texture, min_alpha_of(material), False
        if base is not None and min_alpha is not None:
            pixels = self._asset.prepared.model.images[base.image].pixels
            if base.image not in self._alphas:
                self._alphas[base.image] = yield from count_alphas(pixels)
            clear, partial = self._alphas[base.image]
            # A blended texture that is mostly holes and solid casts the shadow of a cut-out.
            dithered = clear + partial > 0 if min_alpha else clear > partial
            min_alpha = min_alpha if clear + partial else None
        textures = {}
        for slot, use in material.textures.items():
            is_color = slot in _COLOR_SLOTS or (slot == "metallic_roughness" and material.specular_glossiness)
            key = use.image, is_color, min_alpha if slot == "base_color" else None
            if key not in self._textures:
                self._textures[key] = yield from self._texture(*key)
                self._owned.append(self._textures[key])
                yield
            textures[slot] = self._textures[key], use
        premultiplied = base is not None and min_alpha is not None
        uniforms = _material_uniforms(material, premultiplied, dithered)
        self._owned.append(uniforms)
        return GpuMaterial(uniforms, textures)

    def _geometry(self, geometry: Geometry) -> GpuGeometry:
        arrays = dict(enumerate(getattr(geometry, name) for name in ATTRIBUTES))
        present = {location: array[:, :4] for location, array in arrays.items() if array is not None}
        data, indices = Buffer(np.hstack(list(present.values()), dtype=np.float32)), Buffer(geometry.indices)
        vertices = VertexArray(indices)
        vertices.read_floats(data, {location: array.shape[1] for location, array in present.items()})
        self._owned += [data, indices, vertices]
        morphs = None
        if (texels := vertex_texels(geometry)) is not None:
            self._owned.append(morphs := BufferTexture())
            morphs.fill(texels)
        missing = [location for location in arrays if location not in present]
        return GpuGeometry(vertices, indices, missing, morphs, texel_layout(geometry))

    def _texture(self, image: int, is_color: bool, min_alpha: int | None) -> Generator[None, None, Texture]:
        pixels = self._asset.prepared.model.images[image].pixels
        if min_alpha is not None:
            return (yield from premultiplied_texture(pixels, min_alpha, has_partial=self._alphas[image][1] > 0))
        texture = image_texture(pixels, gl.GL_SRGB8_ALPHA8 if is_color else gl.GL_RGBA8)
        texture.make_mipmaps()
        return texture


class GpuModels(dict[ModelAsset, GpuModel]):
    def __init__(self) -> None:
        super().__init__()
        self.replacements: list[ModelAsset] = []
        """New versions of models, uploaded before they replace the old so that no frame goes without."""


def anisotropy_for(sampler: GltfSampler) -> int:
    """0 unless the sampler is trilinear."""
    trilinear = (sampler.min_filter, sampler.mag_filter) == (gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR)
    return max_anisotropy() if trilinear else 0


def _material_uniforms(material: GltfMaterial, premultiplied: bool, dithered: bool) -> UniformBlock:
    uniforms = UniformBlock(SHADERS / "material.glsl")
    uniforms["base_color"] = material.base_color
    uniforms["emissive"] = *material.emissive, material.normal_scale
    uniforms["surface"] = material.metallic, material.roughness, material.occlusion_strength, material.transmission
    uniforms["specular"] = *material.specular_color, material.specular
    cutoff = material.alpha_cutoff if material.alpha_mode == "MASK" else 0
    anisotropy, base = 0, material.base_color_texture
    if dithered and base is not None and base.sampler.min_filter not in (gl.GL_NEAREST, gl.GL_LINEAR):
        anisotropy = max(anisotropy_for(base.sampler), 1)
    reflectance = ((material.ior - 1) / (material.ior + 1)) ** 2
    uniforms["optics"] = reflectance, cutoff, material.alpha_mode == "BLEND", anisotropy
    has_normals = material.normal_texture is not None
    uniforms["flags"] = material.unlit, material.specular_glossiness, has_normals, premultiplied
    for slot, use in material.textures.items():
        row = 2 * TEXTURE_SLOTS.index(slot)
        uniforms["uv_rows"][row : row + 2] = (*use.transform[0], use.uv_set), (*use.transform[1], 0)
    uniforms.upload()
    return uniforms
