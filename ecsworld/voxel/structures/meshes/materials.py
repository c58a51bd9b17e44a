"""The glTF materials of blocks' faces.

Each texture is an image of its own that repeats, so merged faces tile it, and no mipmap mixes it with another.
"""

import io
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import pygltflib
from PIL import Image

from ecsworld.colors import linear
from ecsworld.maths import Array
from ecsworld.voxel.block_types.boxes import MIRRORED_SUFFIX
from ecsworld.voxel.structures.meshes.faces import PaintedFace

TexturePixels: TypeAlias = Callable[[str], Array]
"""Gives the RGBA of a Face's texture."""

_ROUGHNESS = {"OPAQUE": 1.0, "MASK": 1.0, "BLEND": 0.2}


class FaceStyle(NamedTuple):
    """Faces of one style share a material, and so a primitive."""

    texture: str
    """Empty for the colour blocks, whose colours are in their vertices."""
    alpha_mode: str = "OPAQUE"
    glows: bool = False
    is_two_sided: bool = False


def style_of(painted: PaintedFace, pixels: TexturePixels) -> FaceStyle:
    texture = painted.face.texture.removesuffix(MIRRORED_SUFFIX)
    if texture.startswith("#") and not painted.face.glow:
        return FaceStyle("")
    is_opaque = painted.draw == "opaque" or pixels(texture)[..., 3].min() == 255
    alpha_mode = "OPAQUE" if is_opaque else "BLEND" if painted.draw == "blended" else "MASK"
    return FaceStyle(texture, alpha_mode, painted.face.glow, painted.is_two_sided)


def vertex_colors(painted: Sequence[PaintedFace]) -> Array:
    """By face: linear, in 16 bits, which keep every sRGB value apart."""
    textures = [each.face.texture for each in painted]
    colors = {name: (*linear(name if name.startswith("#") else "#ffffff"), 1) for name in set(textures)}
    return np.array([[round(part * 0xFFFF) for part in colors[name]] for name in textures], np.uint16)


def material(style: FaceStyle, texture: int | None) -> pygltflib.Material:
    image = None if texture is None else pygltflib.TextureInfo(index=texture)
    return pygltflib.Material(
        name=style.texture or "colors",
        pbrMetallicRoughness=pygltflib.PbrMetallicRoughness(
            baseColorTexture=image, metallicFactor=0.0, roughnessFactor=_ROUGHNESS[style.alpha_mode]
        ),
        emissiveTexture=image if style.glows else None,
        emissiveFactor=[float(style.glows)] * 3,
        alphaMode=style.alpha_mode,
        alphaCutoff=0.5 if style.alpha_mode == "MASK" else None,
        doubleSided=style.is_two_sided,
    )


def png_of(pixels: Array) -> bytes:
    """Clear texels take the mean colour, or a viewer's mipmaps would give a cut-out dark fringes."""
    shows, file = pixels[..., 3] > 0, io.BytesIO()
    if shows.any():
        pixels = pixels.copy()
        pixels[~shows, :3] = pixels[shows, :3].mean(axis=0)
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()
