"""The glTF schema: validates the JSON into pygltflib's dataclasses, whose own reader takes seconds on large files.

After this, every value that the loader reads has the right type and every index is in range. Extensions stay
dicts, as pygltflib has them.
"""

from functools import partial
from typing import Any

import pygltflib as gltf

from ecsworld.gltf import extensions as ext
from ecsworld.gltf import limits
from ecsworld.gltf.errors import Warnings
from ecsworld.gltf.validators import (
    JsonCursor,
    Validator,
    boolean,
    clamped,
    ignored,
    index_into,
    list_of,
    map_of,
    number,
    one_of,
    optional,
    record,
    string,
    unsigned,
)

_name = optional(string)
_unit = optional(clamped(0, 1))
_positive = optional(clamped(0))
_rgb = optional(list_of(clamped(0, 1), 3))
_rgba = optional(list_of(clamped(0, 1), 4))
_bright_rgb = optional(list_of(clamped(0), 3))
_accessor_index = index_into("accessors")
_view_index = index_into("bufferViews")
_node_index = index_into("nodes")
_attributes = map_of(_accessor_index)

_buffer = record(gltf.Buffer, {"uri": string, "byteLength": unsigned})
_byte_range = {"buffer": index_into("buffers"), "byteOffset": unsigned, "byteLength": unsigned, "byteStride": unsigned}
_meshopt = record(
    dict,
    {
        **_byte_range,
        "count": unsigned,
        "mode": one_of(("ATTRIBUTES", "TRIANGLES", "INDICES")),
        "filter": one_of(("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR")),
    },
    required=("buffer", "byteLength", "byteStride", "count", "mode"),
)
_view = record(gltf.BufferView, _byte_range, ("buffer", "byteLength"), dict.fromkeys(ext.MESHOPT, _meshopt))

_stored = {"bufferView": _view_index, "byteOffset": unsigned}
_sparse = record(
    gltf.Sparse,
    {
        "count": unsigned,
        "indices": record(
            gltf.AccessorSparseIndices,
            {**_stored, "componentType": one_of(gltf.ACCESSOR_SPARSE_INDICES_COMPONENT_TYPES)},
            required=("bufferView", "componentType"),
        ),
        "values": record(gltf.AccessorSparseValues, _stored, required=("bufferView",)),
    },
    required=("count", "indices", "values"),
)
_accessor = record(
    gltf.Accessor,
    {
        **_stored,
        "componentType": one_of(gltf.COMPONENT_TYPES),
        "normalized": boolean,
        "count": unsigned,
        "type": one_of(("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4")),
        "sparse": _sparse,
    },
    required=("componentType", "count", "type"),
)

_image = record(gltf.Image, {"name": _name, "uri": string, "bufferView": _view_index})
_wrap = optional(one_of(gltf.WRAPPING_MODES))
_sampler = record(
    gltf.Sampler,
    {
        "magFilter": optional(one_of(gltf.MAGNIFICATION_FILTERS)),
        "minFilter": optional(one_of(gltf.MINIFICATION_FILTERS)),
        "wrapS": _wrap,
        "wrapT": _wrap,
    },
)
_source = {"source": index_into("images")}
_texture = record(
    gltf.Texture,
    {**_source, "sampler": index_into("samplers")},
    extensions=dict.fromkeys((ext.WEBP, ext.BASISU), record(dict, _source)),
)
_pair = optional(list_of(number, 2))
_uv_transform = record(
    dict, {"offset": _pair, "rotation": optional(number), "scale": _pair, "texCoord": optional(unsigned)}
)


def _texture_use(build: Any = gltf.TextureInfo, **more: Validator) -> Validator:
    fields = {"index": index_into("textures"), "texCoord": optional(unsigned), **more}
    return record(build, fields, extensions={ext.TEXTURE_TRANSFORM: _uv_transform})


_material = record(
    gltf.Material,
    {
        "name": _name,
        "pbrMetallicRoughness": record(
            gltf.PbrMetallicRoughness,
            {
                "baseColorFactor": _rgba,
                "metallicFactor": _unit,
                "roughnessFactor": _unit,
                "baseColorTexture": _texture_use(),
                "metallicRoughnessTexture": _texture_use(),
            },
        ),
        "normalTexture": _texture_use(gltf.NormalMaterialTexture, scale=optional(number)),
        "occlusionTexture": _texture_use(gltf.OcclusionTextureInfo, strength=_unit),
        "emissiveTexture": _texture_use(),
        "emissiveFactor": _bright_rgb,  # exporters older than the strength extension go past 1
        "alphaMode": optional(one_of(gltf.MATERIAL_ALPHAMODES)),
        "alphaCutoff": _positive,
        "doubleSided": optional(boolean),
    },
    extensions={
        ext.UNLIT: record(dict, {}),
        ext.EMISSIVE_STRENGTH: record(dict, {"emissiveStrength": _positive}),
        ext.IOR: record(dict, {"ior": _positive}),
        ext.TRANSMISSION: record(dict, {"transmissionFactor": _unit, "transmissionTexture": _texture_use()}),
        ext.SPECULAR: record(
            dict,
            {
                "specularFactor": _unit,
                "specularColorFactor": _bright_rgb,
                "specularTexture": _texture_use(),
                "specularColorTexture": _texture_use(),
            },
        ),
        ext.SPECULAR_GLOSSINESS: record(
            dict,
            {
                "diffuseFactor": _rgba,
                "specularFactor": _rgb,
                "glossinessFactor": _unit,
                "diffuseTexture": _texture_use(),
                "specularGlossinessTexture": _texture_use(),
            },
        ),
    },
)

_mapping = record(
    dict,
    {"material": index_into("materials"), "variants": list_of(index_into("variants"))},
    required=("material",),
)
_primitive = record(
    gltf.Primitive,
    {
        # Dicts rather than pygltflib's Attributes, because the names are the file's to choose.
        "attributes": _attributes,
        "targets": list_of(_attributes),
        "indices": _accessor_index,
        "material": index_into("materials"),
        "mode": one_of(gltf.MESH_PRIMITIVE_MODES),
    },
    required=("attributes",),
    extensions={
        ext.DRACO: record(
            dict, {"bufferView": _view_index, "attributes": map_of(unsigned)}, ("bufferView", "attributes")
        ),
        ext.VARIANTS: record(dict, {"mappings": list_of(_mapping)}),
    },
)
_mesh = record(gltf.Mesh, {"name": _name, "primitives": list_of(_primitive), "weights": list_of(number)})


def _build_node(weights: list[float] | None = None, **fields: Any) -> gltf.Node:
    node = gltf.Node(**fields)
    node.weights = weights  # pygltflib's class lacks this field
    return node


_node = record(
    _build_node,
    {
        "name": _name,
        "children": list_of(_node_index),
        "mesh": index_into("meshes"),
        "skin": index_into("skins"),
        "translation": list_of(number, 3),
        "rotation": list_of(number, 4),
        "scale": list_of(number, 3),
        "matrix": list_of(number, 16),
        "weights": list_of(number),
    },
    extensions={
        ext.LIGHTS: record(dict, {"light": index_into("lights")}),
        ext.INSTANCING: record(dict, {"attributes": _attributes}),
    },
)
_skin = record(
    gltf.Skin,
    {"name": _name, "joints": list_of(_node_index), "inverseBindMatrices": _accessor_index},
    required=("joints",),
)

_target = record(gltf.AnimationChannelTarget, {"node": _node_index, "path": string}, required=("path",))
_channel = record(gltf.AnimationChannel, {"sampler": unsigned, "target": _target}, ("sampler", "target"))
_keyframes = record(
    gltf.AnimationSampler,
    {
        "input": _accessor_index,
        "output": _accessor_index,
        "interpolation": optional(one_of(("STEP", "LINEAR", "CUBICSPLINE"))),
    },
    required=("input", "output"),
)
_animation = record(gltf.Animation, {"name": _name, "channels": list_of(_channel), "samplers": list_of(_keyframes)})

_angle = optional(number)
_light = record(
    dict,
    {
        "name": _name,
        "type": optional(one_of(("directional", "point", "spot"))),
        "color": _rgb,
        "intensity": _positive,
        "range": _positive,
        "spot": record(dict, {"innerConeAngle": _angle, "outerConeAngle": _angle}),
    },
)

_root = record(
    gltf.GLTF2,
    {
        "asset": record(partial(gltf.Asset, generator=None), {"generator": _name, "copyright": _name}),
        "extensionsUsed": list_of(string),
        "extensionsRequired": list_of(string),
        "scene": optional(index_into("scenes")),
        "scenes": list_of(record(gltf.Scene, {"nodes": list_of(_node_index)})),
        "nodes": list_of(_node),
        "meshes": list_of(_mesh),
        "cameras": ignored("the model's own viewpoints"),
        "skins": list_of(_skin),
        "animations": list_of(_animation),
        "materials": list_of(_material),
        "textures": list_of(_texture),
        "samplers": list_of(_sampler),
        "images": list_of(_image),
        "accessors": list_of(_accessor),
        "bufferViews": list_of(_view),
        "buffers": list_of(_buffer),
    },
    extensions={
        ext.LIGHTS: record(dict, {"lights": list_of(_light)}),
        ext.VARIANTS: record(dict, {"variants": list_of(record(dict, {"name": _name}))}),
    },
)

_INDEXED_LISTS = {
    **{name: (name,) for name in ("accessors", "bufferViews", "buffers", "images", "materials", "meshes")},
    **{name: (name,) for name in ("nodes", "samplers", "scenes", "skins", "textures")},
    "lights": ("extensions", ext.LIGHTS, "lights"),
    "variants": ("extensions", ext.VARIANTS, "variants"),
}


def read_document(root: dict[str, Any], warnings: Warnings, unused: Warnings) -> gltf.GLTF2:
    """Validates `root`, modifying it in place. Its `extensionsUsed` includes undeclared ones."""
    cursor = JsonCursor({name: _count(root, keys) for name, keys in _INDEXED_LISTS.items()}, warnings, unused)
    limits.check("nodes", "nodes", cursor.counts["nodes"], limits.NODES)
    # First, because an unknown extension can make the rest look broken.
    if isinstance(required := root.get("extensionsRequired"), list):
        ext.refuse_unsupported(name for name in required if isinstance(name, str))
    document = _root(root, cursor)
    used = [*document.extensionsUsed, *document.extensionsRequired, *cursor.extensions]
    document.extensionsUsed = list(dict.fromkeys(used))
    return document


def _count(value: Any, keys: tuple[str, ...]) -> int:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return len(value) if isinstance(value, list) else 0
