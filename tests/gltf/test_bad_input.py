import math
import struct
import tracemalloc
import zlib

import numpy as np
import pytest
from gltf_fixtures import TRIANGLE, everything, solid

from ecsworld.errors import EcsworldError
from ecsworld.gltf import ModelError, limits, load_model


def refusal(path):
    with pytest.raises(ModelError) as caught:
        load_model(path)
    message = str(caught.value)
    assert isinstance(caught.value, EcsworldError)
    assert message.startswith(str(path)) and message.isprintable()
    return message.removeprefix(str(path))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"glTF\2\0", "truncated"),
        (b'{"asset": {"version": "2.0"}, "nod', "truncated"),
        (b'{"asset":\n {"version": "2.0",}}', "line 2"),
        (b"glTF" + struct.pack("<4I", 1, 20, 0, 0), "glTF 1.0"),
        (b'{"asset": {"version": "1.0"}}', "glTF 1.0"),
        (b'{"meshes": {"box": {}}}', "glTF 1.0"),
        (b'{"asset": {"version": "2.1", "minVersion": "2.1"}}', "needs '2.1'"),
        (b'{"name": "a package"}', "not a glTF file"),
        (b"Kaydara FBX Binary  \0", "FBX"),
        (b"; FBX 7.4.0 project file", "FBX"),
        (b"# Blender\no Cube\nv 1.0 1.0 -1.0\n", "OBJ"),
        (b"PK\3\4", "ZIP"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"\n<!DOCTYPE html>", "web page"),
        (b"\x93\1\2", "not a glTF file"),
        pytest.param(b'{"a":' + b"[" * 200_000, "nested too deeply", id="deep"),
    ],
)
def test_what_is_not_a_model_is_named(tmp_path, data, cause):
    path = tmp_path / "model.glb"
    path.write_bytes(data)
    assert cause in refusal(path)


@pytest.mark.parametrize("suffix", [".glb", ".gltf"])
def test_every_truncation_is_named(tmp_path, suffix):
    path = everything().write(tmp_path / f"model{suffix}")
    data = path.read_bytes()
    for length in [*range(1, 30), *range(30, len(data), 41), len(data) - 1]:
        path.write_bytes(data[:length])
        assert "truncated" in refusal(path), length


@pytest.mark.parametrize(
    ("keys", "value", "expected"),
    [
        (("nodes", 2, "mesh"), 9, "nodes[2].mesh: index 9 is out of range: the file has 2 meshes"),
        (("nodes", 0, "children"), [1], "own ancestor"),
        (("nodes", 0, "children"), [0], "nodes[0]: it is its own ancestor"),
        (("nodes", 0, "translation", 1), math.nan, "nodes[0].translation[1]: expected a finite number"),
        (("nodes", 0, "scale"), [1, 1], "nodes[0].scale: expected a list of 3"),
        (("nodes",), {"a": 1}, "out of range"),
        (("skins", 0, "joints"), [0], "joint 1 is out of range"),
        (("accessors", 0, "count"), 1000, "accessors[0]: 1,000 elements end at byte 8,000, out of range"),
        (("accessors", 0, "count"), 2, "2 elements, but there are 3 vertices"),
        (("accessors", 0, "count"), None, "accessors[0]: 'count' is required"),
        (("accessors", 0, "type"), "SCALAR", "TEXCOORD_0: accessors[0] must be VEC2"),
        (("accessors", 0, "byteOffset"), -4, "accessors[0].byteOffset: expected a whole number"),
        (("bufferViews", 3, "byteOffset"), 10**6, "out of range of buffers[0]"),
        (("bufferViews", 3, "byteStride"), 4, "byteStride of bufferViews[3] is 4"),
        (("meshes", 0, "primitives", 0, "mode"), 7, "mode: expected one of"),
        (("animations", 0, "channels", 0, "sampler"), 1, "sampler 1 is out of range"),
        (("extensionsRequired",), ["ACME_\x1b[2J"], "not supported: 'ACME_\\x1b[2J'"),
    ],
)
def test_fault_is_named_with_its_place(tmp_path, keys, value, expected):
    def edit(part):
        for key in keys[:-1]:
            part = part[key]
        part[keys[-1]] = value

    assert expected in refusal(everything().write(tmp_path / "model.glb", edit))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"indices": [0, 1, 3]}, "indices: index 3 is out of range: there are 3 vertices"),
        ({"POSITION": [(0, 0, 0), (0, np.nan, 0), (1, 1, 1)]}, "POSITION: element 1 is NaN"),
        ({"POSITION": [(0, 0, 0), (0, 0, 0), (np.inf, 1, 1)]}, "POSITION: element 2 is NaN, infinite"),
    ],
)
def test_bad_vertex_data_is_named(b, tmp_path, fields, expected):
    b.show(**fields)
    assert expected in refusal(b.write(tmp_path / "model.glb"))


def test_scales_that_overflow_together_are_refused(b, tmp_path):
    node = b.show()
    for _ in range(40):
        node = b.node(children=[node], scale=[1e10] * 3)
    assert "with its parents" in refusal(b.write(tmp_path / "model.glb"))


def huge_accessor(b):
    b.show(POSITION=b.accessor(TRIANGLE, bufferView=None, count=2**31))


def huge_image(b):
    png = bytearray(solid((0, 0, 0)))
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    b.show_textured(b.texture(bytes(png)))


def huge_instancing(b):
    attributes = {"SCALE": b.accessor(TRIANGLE, bufferView=None, count=9_000_000)}
    b.node(mesh=b.mesh(), extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})


def huge_morphs(b):
    b.show(POSITION=np.zeros((60_000, 3)), targets=[{"NORMAL": 0}] * 7_000)


def huge_joint_sets(b):
    b.show(POSITION=np.zeros((6_000, 3)))
    attributes, zeros = b.document.meshes[0].primitives[0].attributes, b.accessor(np.zeros((6_000, 4)))
    vars(attributes).update({f"{kind}_{n}": zeros for kind in ("JOINTS", "WEIGHTS") for n in range(257)})


def deep_chain(b):
    node = b.show()
    for _ in range(limits.DEPTH):
        node = b.node(children=[node])


@pytest.mark.parametrize(
    "build", [huge_accessor, huge_image, huge_instancing, huge_morphs, huge_joint_sets, deep_chain]
)
def test_limits_refuse_before_allocating(b, tmp_path, build):
    build(b)
    path = b.write(tmp_path / "model.glb")
    tracemalloc.start()
    try:
        assert "over the limit" in refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["FILE_BYTES", "NODES", "LIST_ITEMS", "DRAWN_PRIMITIVES", "DRAWN_VERTICES"])
def test_other_limits_are_enforced(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, name, 3)
    assert "over the limit of 3" in refusal(everything().write(tmp_path / "model.glb"))
