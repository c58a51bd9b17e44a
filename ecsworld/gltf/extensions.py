"""The extensions that the loader understands, and what it does about the others."""

from collections.abc import Iterable

from ecsworld.gltf.errors import LoadError, Warnings, quoted

BASISU = "KHR_texture_basisu"
DRACO = "KHR_draco_mesh_compression"
EMISSIVE_STRENGTH = "KHR_materials_emissive_strength"
INSTANCING = "EXT_mesh_gpu_instancing"
IOR = "KHR_materials_ior"
LIGHTS = "KHR_lights_punctual"
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
QUANTIZATION = "KHR_mesh_quantization"
SPECULAR = "KHR_materials_specular"
SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness"
TEXTURE_TRANSFORM = "KHR_texture_transform"
TRANSMISSION = "KHR_materials_transmission"
UNLIT = "KHR_materials_unlit"
VARIANTS = "KHR_materials_variants"
WEBP = "EXT_texture_webp"

SUPPORTED = frozenset(
    {BASISU, DRACO, EMISSIVE_STRENGTH, INSTANCING, IOR, LIGHTS, *MESHOPT, QUANTIZATION, SPECULAR}
    | {SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, TRANSMISSION, UNLIT, VARIANTS, WEBP}
)


def refuse_unsupported(required: Iterable[str]) -> None:
    if missing := [name for name in required if name not in SUPPORTED]:
        names = ", ".join(map(quoted, missing[:10]))
        cause = f"the model requires an extension that is not supported: {names}"
        raise LoadError("extensionsRequired", cause, "Export it again without that extension.")


def warn_of_unsupported(used: Iterable[str], warnings: Warnings) -> list[str]:
    """Warns of each optional extension that is ignored, and returns their names."""
    missing = [name for name in used if name not in SUPPORTED]
    for name in missing:
        warnings.add("", f"The optional extension {quoted(name)} is not supported, and is ignored.")
    return missing
