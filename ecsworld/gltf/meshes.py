"""Reads a mesh's primitives as `Geometry` objects."""

import numpy as np
import pygltflib as gltf

from ecsworld.gltf import extensions
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.materials import MaterialReader, UvSets
from ecsworld.gltf.model import Geometry, Indices, Mode
from ecsworld.gltf.transforms import bounds_of, used_positions
from ecsworld.gltf.unused import note_unused_attributes
from ecsworld.gltf.vertices import VertexReader


def morph_target_count(mesh: gltf.Mesh) -> int:
    return max((len(primitive.targets) for primitive in mesh.primitives), default=0)


def read_mesh(context: LoadContext, index: int, materials: MaterialReader) -> list[Geometry]:
    """The geometries of a mesh, without the primitives that draw nothing."""
    mesh = context.document.meshes[index]
    targets = morph_target_count(mesh)
    geometries = []
    for number, primitive in enumerate(mesh.primitives):
        place = f"meshes[{index}].primitives[{number}]"
        if "POSITION" not in primitive.attributes:
            context.warn(place, "A primitive with no positions is skipped.")
        elif geometry := _read_geometry(context, primitive, place, targets, materials):
            geometries.append(geometry)
        else:
            context.warn(place, "A primitive with too few vertices to draw is skipped.")
    return geometries


def _read_geometry(
    context: LoadContext, primitive: gltf.Primitive, place: str, targets: int, materials: MaterialReader
) -> Geometry | None:
    vertices = VertexReader(context, primitive, place)
    written_mode, written = vertices.indices()
    if written_mode not in (gltf.POINTS, gltf.LINES, gltf.TRIANGLES):
        context.spend(place, written.nbytes * 3)
    mode, indices = _expand(written_mode, written)
    if not len(indices):
        return None
    if len(indices) < len(written):
        context.warn(place, f"Indices left over after the last of the {mode} are ignored.")

    mappings = primitive.extensions.get(extensions.VARIANTS, {}).get("mappings", [])
    variants = {variant: item["material"] for item in mappings for variant in item.get("variants", [])}
    sampled = [n for index in (primitive.material, *variants.values()) for n in materials.uv_sets(index)]
    uv_sets = _choose_uv_sets(context, primitive, place, list(dict.fromkeys(sampled)))

    normals = vertices.normals(indices if mode == "triangles" else None)
    tangents = vertices.tangents(normals)
    joints, weights = vertices.influences()
    geometry = Geometry(
        mode=mode,
        indices=indices,
        positions=vertices.positions,
        bounds=bounds_of(used_positions(vertices.positions, indices)),
        material=materials.use(primitive.material, uv_sets),
        normals=normals,
        tangents=tangents,
        uv0=vertices.uvs(uv_sets[0]),
        uv1=vertices.uvs(uv_sets[1]),
        colors=vertices.colors(),
        joints=joints,
        weights=weights,
        morphs=vertices.morphs(targets, normals=normals is not None, tangents=tangents is not None),
        variants={variant: materials.use(index, uv_sets) for variant, index in variants.items()},
    )
    note_unused_attributes(context, primitive, place, geometry, [n for n in uv_sets if n in sampled])
    return geometry


def _choose_uv_sets(context: LoadContext, primitive: gltf.Primitive, place: str, sampled: list[int]) -> UvSets:
    """Which of the file's UV sets become `uv0` and `uv1`. `sampled` has the most important first."""
    present = [number for number in sampled if f"TEXCOORD_{number}" in primitive.attributes]
    if len(present) < len(sampled):
        context.warn(place, "The material samples a UV set that the primitive lacks.")
    if len(present) > 2:
        context.warn(place, "More than two UV sets are sampled; textures on the others use the first.")
    if any(number > 1 for number in present):
        return present[0], present[1] if len(present) > 1 else None
    return 0, 1 if "TEXCOORD_1" in primitive.attributes else None


def _expand(mode: int, indices: Indices) -> tuple[Mode, Indices]:
    """Any of the seven modes as plain points, lines or triangles. Degenerate ones are kept; leftover indices not."""
    count = len(indices)
    match mode:
        case gltf.POINTS:
            return "points", indices
        case gltf.LINES:
            return "lines", indices[: count - count % 2]
        case gltf.LINE_STRIP:
            return "lines", _interleave(indices[:-1], indices[1:])
        case gltf.LINE_LOOP:
            return "lines", _interleave(indices, np.roll(indices, -1)) if count > 1 else indices[:0]
        case gltf.TRIANGLE_STRIP:
            corners = _interleave(indices[:-2], indices[1:-1], indices[2:]).reshape(-1, 3)
            corners[1::2] = corners[1::2, [0, 2, 1]]  # every other triangle would face backwards
            return "triangles", corners.reshape(-1)
        case gltf.TRIANGLE_FAN:
            hub = np.repeat(indices[:1], max(count - 2, 0))
            return "triangles", _interleave(indices[1:-1], indices[2:], hub)
        case _:
            return "triangles", indices[: count - count % 3]


def _interleave(*columns: Indices) -> Indices:
    return np.stack(columns, axis=1).reshape(-1)
