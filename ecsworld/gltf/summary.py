"""What is in a model, as the JSON object that `ecsworld inspect --json` prints."""

from typing import Any

from ecsworld.gltf.model import Bounds, GltfMaterial, Model
from ecsworld.gltf.pose import bounds


def describe(model: Model) -> dict[str, Any]:
    """Counts are over every node and GPU instance. Names are as written, control codes included."""
    placed = [
        (geometry, 1 if node.instances is None else len(node.instances))
        for node in model.nodes
        if node.mesh is not None
        for geometry in model.meshes[node.mesh]
    ]
    plain = bounds(model, posed=False)
    moves = bool(model.skins) or any(node.weights.any() for node in model.nodes)
    return {
        "file": str(model.path),
        "generator": model.generator,
        "copyright": model.copyright,
        "primitives": sum(copies for _, copies in placed),
        "triangles": sum(len(g.indices) // 3 * copies for g, copies in placed if g.mode == "triangles"),
        "vertices": sum(len(geometry.positions) * copies for geometry, copies in placed),
        "bounds": _box(plain),
        "bounds_posed": _box(bounds(model) if moves else plain),
        "animations": [{"name": clip.name, "duration": clip.duration} for clip in model.clips],
        "nodes": [node.name for node in model.nodes],
        "materials": [_material(material) for material in model.materials],
        "images": [
            {"name": image.name, "width": image.pixels.shape[1], "height": image.pixels.shape[0]}
            for image in model.images
        ],
        "variants": list(model.variants),
        "lights": [{"name": item.name, "kind": item.kind, "intensity": item.intensity} for item in model.lights],
        "skins": [{"name": skin.name, "joints": len(skin.joints)} for skin in model.skins],
        "extensions_used": list(model.extensions_used),
        "extensions_unsupported": list(model.extensions_unsupported),
        "unused": list(model.unused),
        "warnings": list(model.warnings),
    }


def _box(box: Bounds) -> dict[str, list[float]]:
    return {"min": box.min.tolist(), "max": box.max.tolist()}


def _material(material: GltfMaterial) -> dict[str, Any]:
    return {
        "name": material.name,
        "alpha_mode": material.alpha_mode,
        "double_sided": material.double_sided,
        "unlit": material.unlit,
        "textures": list(material.textures),
    }
