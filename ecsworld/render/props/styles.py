"""Works out a primitive's passes and overrides, from its glTF material and its Material components."""

from operator import attrgetter
from typing import Any, TypeAlias

from ecsworld.colors import linear
from ecsworld.components import Material
from ecsworld.gltf import model as gltf
from ecsworld.render.constants import SOLID_ALPHA
from ecsworld.render.props.kernels import BLENDED, CASTS, CASTS_FOR_LAMPS, OVERRIDES, SOLID, UNLAYERED

Looks: TypeAlias = tuple[Any, ...]
"""The fields of a Material, in a form that can be hashed."""

_NONE = (-1.0, -1.0, -1.0)
_UNCHANGED = None, None, None, None
_fields = attrgetter("color", "emissive", "opacity", "unlit")


def looks(own: Material | None, props: Material | None) -> Looks:
    """Each field comes from a primitive's own Material if that sets it, and otherwise from its prop's."""
    if own is None:
        return _UNCHANGED if props is None else _fields(props)
    if props is None:
        return _fields(own)
    return tuple(second if first is None else first for first, second in zip(_fields(own), _fields(props), strict=True))


def overrides(overridden: Looks) -> tuple[float, ...]:
    """The overrides in an instance's record."""
    if overridden == _UNCHANGED:
        return (-1.0,) * OVERRIDES
    color, emissive, opacity, unlit = overridden
    return (
        *(_NONE if color is None else linear(color)),
        -1.0 if opacity is None else opacity,
        *(_NONE if emissive is None else linear(emissive)),
        -1.0 if unlit is None else float(unlit),
    )


def passes(material: gltf.GltfMaterial, overridden: tuple[float, ...], casts: bool) -> int:
    """The flags of the passes that draw a primitive."""
    opacity, emissive = overridden[3], overridden[4:7]
    blends = material.alpha_mode == "BLEND"
    if opacity < 0:
        opacity = material.base_color[3] if blends else 1.0
    glass = material.transmission > 0 and (material.metallic < 1 or material.metallic_roughness_texture is not None)
    all_glass = glass and material.transmission_texture is None and material.metallic_roughness_texture is None
    found = SOLID * (opacity >= SOLID_ALPHA and not all_glass)
    found |= BLENDED * (opacity > 0 and (blends or glass or opacity < SOLID_ALPHA))
    if casts and opacity >= 0.5 and not (glass and material.transmission >= 0.5):
        # A bulb or a lampshade glows all over, and must not block the lamp inside it.
        glows = max(emissive) > 0 or (max(material.emissive) > 0 and material.emissive_texture is None)
        found |= CASTS | CASTS_FOR_LAMPS * (not glows)
    return found


def rank(material: gltf.GltfMaterial, geometry: int) -> int:
    """Breaks ties between coplanar primitives of one size: one with holes is on top, and otherwise the later one."""
    if material.transmission > 0:
        return UNLAYERED  # The depth pass cannot tell which parts of it are opaque.
    return geometry + (material.alpha_mode != "OPAQUE") * (1 << 30)
