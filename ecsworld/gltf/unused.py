"""Lists the valid parts of a file that have no effect, for `ecsworld inspect`. They are not warnings."""

import pygltflib as gltf

from ecsworld.gltf import extensions
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import quoted
from ecsworld.gltf.hierarchy import Hierarchy
from ecsworld.gltf.model import Geometry, GltfLight, Node
from ecsworld.gltf.node_transforms import INSTANCE_DEFAULTS


def note_unused_attributes(
    context: LoadContext, primitive: gltf.Primitive, place: str, geometry: Geometry, uv_sets: list[int | None]
) -> None:
    """`uv_sets` are the sets that the primitive's textures sample."""
    # Exporters write a first UV set whether or not there is a texture for it.
    used = {"POSITION", "NORMAL", "COLOR_0", *(f"TEXCOORD_{number}" for number in (0, *uv_sets))}
    morphed = {"POSITION"} | ({"NORMAL"} if geometry.normals is not None else set())
    if geometry.tangents is not None:
        used.add("TANGENT")
        morphed.add("TANGENT")
    sets = 0
    while (pair := {f"JOINTS_{sets}", f"WEIGHTS_{sets}"}) <= primitive.attributes.keys():
        used, sets = used | pair, sets + 1
    for name in primitive.attributes:
        if name not in used:
            context.unused(place, f"the {_kind(name)} {quoted(name)}")
    for name in dict.fromkeys(name for target in primitive.targets for name in target if name not in morphed):
        context.unused(place, f"morphs of the {_kind(name)} {quoted(name)}")


def note_unused_parts(
    context: LoadContext, hierarchy: Hierarchy, nodes: list[Node], meshes: list[list[Geometry]], lights: list[GltfLight]
) -> None:
    document = context.document
    for number in range(len(document.scenes)):
        if number != (document.scene or 0):
            context.unused(f"scenes[{number}]", "scenes other than the default")
    shown = list(hierarchy.row_of)[: hierarchy.scene_size]
    _note_unused_meshes(context, {document.nodes[index].mesh for index in shown})
    for number, animation in enumerate(document.animations):
        for channel in animation.channels:
            if channel.target.node not in hierarchy.row_of:
                context.unused(f"animations[{number}]", "animation of anything but the scene's nodes")
    for index, node in zip(shown, nodes, strict=False):
        place, written = f"nodes[{index}]", document.nodes[index]
        if node.light is not None and lights[node.light].kind == "directional":
            context.unused(place, "directional lights, since the sun and moon light the world")
        if node.mesh is not None and node.skin is None and any(g.joints is not None for g in meshes[node.mesh]):
            context.unused(place, "joints and weights with no skin")
        for name in written.extensions.get(extensions.INSTANCING, {}).get("attributes") or ():
            if name not in INSTANCE_DEFAULTS:
                context.unused(place, f"the instance attribute {quoted(name)}")
        if written.matrix is not None and _is_sheared(node):
            context.unused(place, "the shear of a matrix")


def _note_unused_meshes(context: LoadContext, shown: set[int | None]) -> None:
    materials = set()
    for number, mesh in enumerate(context.document.meshes):
        if number not in shown:
            context.unused(f"meshes[{number}]", "meshes that are not in the scene")
            continue
        for primitive in mesh.primitives:
            mappings = primitive.extensions.get(extensions.VARIANTS, {}).get("mappings", [])
            materials |= {primitive.material, *(mapping["material"] for mapping in mappings)}
    for number in range(len(context.document.materials)):
        if number not in materials:
            context.unused(f"materials[{number}]", "materials that nothing in the scene has")


def _kind(attribute: str) -> str:
    return {"TEXCOORD": "UV set", "COLOR": "colour set"}.get(attribute.partition("_")[0], "vertex attribute")


def _is_sheared(node: Node) -> bool:
    (_, xy, xz), (_, _, yz), _ = (node.matrix[:3, :3].T @ node.matrix[:3, :3]).tolist()
    x, y, z = node.scale.tolist()
    return any(abs(product) > 1e-3 * abs(size) for product, size in ((xy, x * y), (xz, x * z), (yz, y * z)))
