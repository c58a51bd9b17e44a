"""Materials and their extensions, flattened to one set of factors and texture slots."""

import math
from dataclasses import replace
from typing import Any, TypeAlias

import pygltflib as gltf

from ecsworld.gltf import extensions as ext
from ecsworld.gltf import limits
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.images import read_images
from ecsworld.gltf.model import GltfImage, GltfMaterial, GltfSampler, GltfTexture

# The numbers, in the file, of the UV sets that a geometry keeps as `uv0` and `uv1`.
UvSets: TypeAlias = tuple[int, int | None]

_MIRROR_IOR = 1000.0  # the extension writes an infinite index of refraction as 0


class MaterialReader:
    """Numbers the materials as geometries ask for them, then builds those and only their images."""

    def __init__(self, context: LoadContext) -> None:
        self._context = context
        self._uses: dict[tuple[int | None, int | None], int] = {}

    def uv_sets(self, index: int | None) -> list[int]:
        """The UV sets that a material samples, the base colour's first."""
        return [_uv_set(use) for use in self._slots(index).values()]

    def use(self, index: int | None, uv_sets: UvSets) -> int:
        """The index in `Model.materials` of the file's material, or of the default one for None."""
        # A material is repeated only if geometries disagree about which UV set is their second.
        second = uv_sets[1] if uv_sets[1] in self.uv_sets(index) else None
        return self._uses.setdefault((index, second), len(self._uses))

    def build(self) -> tuple[list[GltfMaterial], list[GltfImage]]:
        document = self._context.document
        wanted = [use.index for index, _ in self._uses for use in self._slots(index).values()]
        images, image_of = read_images(self._context, list(dict.fromkeys(wanted)))
        materials = []
        for index, second in self._uses:
            textures: dict[str, Any] = {
                f"{slot}_texture": _texture(document, use, image_of[use.index], second)
                for slot, use in self._slots(index).items()
                if use.index in image_of
            }
            material = GltfMaterial() if index is None else _factors(document.materials[index])
            if "emissive" in self._slots(index) and "emissive_texture" not in textures:
                material = replace(material, emissive=(0.0, 0.0, 0.0))  # or all of it would glow white
            materials.append(replace(material, **textures))
        return materials, images

    def _slots(self, index: int | None) -> dict[str, gltf.TextureInfo]:
        if index is None:
            return {}
        material = self._context.document.materials[index]
        pbr = material.pbrMetallicRoughness or gltf.PbrMetallicRoughness()
        specular = material.extensions.get(ext.SPECULAR, {})
        slots = {
            "base_color": pbr.baseColorTexture,
            "normal": material.normalTexture,
            "metallic_roughness": pbr.metallicRoughnessTexture,
            "emissive": material.emissiveTexture,
            "occlusion": material.occlusionTexture,
            "transmission": material.extensions.get(ext.TRANSMISSION, {}).get("transmissionTexture"),
            "specular": specular.get("specularTexture"),
            "specular_color": specular.get("specularColorTexture"),
        }
        if (glossy := material.extensions.get(ext.SPECULAR_GLOSSINESS)) is not None:
            slots["base_color"] = glossy.get("diffuseTexture")
            slots["metallic_roughness"] = glossy.get("specularGlossinessTexture")
            slots["specular"] = slots["specular_color"] = None
        return {slot: use for slot, use in slots.items() if use is not None and use.index is not None}


def _factors(material: gltf.Material) -> GltfMaterial:
    pbr = material.pbrMetallicRoughness or gltf.PbrMetallicRoughness()
    extra = material.extensions
    strength = extra.get(ext.EMISSIVE_STRENGTH, {}).get("emissiveStrength", 1.0)
    red, green, blue = (min(part * strength, limits.MAGNITUDE) for part in material.emissiveFactor)
    specular = extra.get(ext.SPECULAR, {})
    flat = GltfMaterial(
        name=material.name or "",
        base_color=tuple(pbr.baseColorFactor),
        metallic=pbr.metallicFactor,
        roughness=pbr.roughnessFactor,
        emissive=(red, green, blue),
        normal_scale=material.normalTexture.scale if material.normalTexture else 1.0,
        occlusion_strength=material.occlusionTexture.strength if material.occlusionTexture else 1.0,
        alpha_mode=material.alphaMode,
        alpha_cutoff=0.5 if material.alphaCutoff is None else material.alphaCutoff,
        double_sided=material.doubleSided,
        unlit=ext.UNLIT in extra,
        ior=max(extra.get(ext.IOR, {}).get("ior", 1.5) or _MIRROR_IOR, 1.0),
        specular=specular.get("specularFactor", 1.0),
        specular_color=tuple(specular.get("specularColorFactor", (1.0, 1.0, 1.0))),
        transmission=extra.get(ext.TRANSMISSION, {}).get("transmissionFactor", 0.0),
    )
    if (glossy := extra.get(ext.SPECULAR_GLOSSINESS)) is None:
        return flat
    return replace(
        flat,
        specular_glossiness=True,
        base_color=tuple(glossy.get("diffuseFactor", (1.0, 1.0, 1.0, 1.0))),
        metallic=0.0,
        roughness=1.0 - glossy.get("glossinessFactor", 1.0),
        specular=1.0,
        specular_color=tuple(glossy.get("specularFactor", (1.0, 1.0, 1.0))),
    )


def _uv_set(use: gltf.TextureInfo) -> int:
    return int(use.extensions.get(ext.TEXTURE_TRANSFORM, {}).get("texCoord", use.texCoord or 0))


def _texture(document: gltf.GLTF2, use: gltf.TextureInfo, image: int, second_uv_set: int | None) -> GltfTexture:
    moved = use.extensions.get(ext.TEXTURE_TRANSFORM, {})
    (u, v), (wide, high) = moved.get("offset", (0.0, 0.0)), moved.get("scale", (1.0, 1.0))
    cos, sin = math.cos(moved.get("rotation", 0.0)), math.sin(moved.get("rotation", 0.0))
    index = document.textures[use.index].sampler
    sampler = gltf.Sampler() if index is None else document.samplers[index]
    filters = sampler.magFilter or gltf.LINEAR, sampler.minFilter or gltf.LINEAR_MIPMAP_LINEAR
    return GltfTexture(
        image=image,
        sampler=GltfSampler(*filters, sampler.wrapS, sampler.wrapT),
        uv_set=int(_uv_set(use) == second_uv_set),
        # The rotation is counter-clockwise in an image whose v points down.
        transform=((cos * wide, sin * high, u), (-sin * wide, cos * high, v)),
    )
