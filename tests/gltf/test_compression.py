import struct
import sys

import DracoPy
import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import TRIANGLE, data_uri, solid, solid_ktx2
from numpy.testing import assert_allclose, assert_array_equal

from ecsworld.geometry.shapes import box
from ecsworld.gltf import ModelError
from ecsworld.gltf.draco_header import counted_elements

MESHOPT, BASISU = "EXT_meshopt_compression", "KHR_texture_basisu"


def show_draco(b, damage=lambda data: data):
    colors = np.uint16([(65535, 0, 13107)] * 3)
    data = DracoPy.encode(np.float32(TRIANGLE), np.uint32([(0, 1, 2)]), 16, generic_attributes={7: colors})
    (position,) = (item["unique_id"] for item in DracoPy.decode(data).attributes if item["unique_id"] != 7)
    packed = {"bufferView": b.view(damage(data)), "attributes": {"POSITION": position, "COLOR_0": 7}}
    b.show(
        POSITION=b.accessor(TRIANGLE, bufferView=None),
        COLOR_0=b.accessor(colors, "u2", bufferView=None, normalized=True),
        indices=b.accessor([0, 1, 2], "u2", bufferView=None),
        extensions={"KHR_draco_mesh_compression": packed},
    )


def test_draco_keeps_the_range_of_normalised_shorts(b, tmp_path):
    show_draco(b)
    ((geometry,),) = b.load(tmp_path).meshes
    assert_allclose(sorted(geometry.positions[geometry.indices].tolist()), sorted(TRIANGLE), atol=1e-3)
    assert_allclose(geometry.colors, [(1, 0, 0.2, 1)] * 3, atol=1e-6)


def test_draco_without_its_decoder_names_the_package(b, tmp_path, monkeypatch):
    show_draco(b)
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(ModelError, match=r"primitives\[0\]: Draco compression needs the package DracoPy.*uncompressed"):
        b.load(tmp_path)


def test_draco_without_its_decoder_uses_an_uncompressed_copy(b, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    b.show(extensions={"KHR_draco_mesh_compression": {"bufferView": b.view(b"data"), "attributes": {"POSITION": 0}}})
    assert_array_equal(b.load(tmp_path).meshes[0][0].positions, TRIANGLE)


def test_damaged_draco_is_named(b, tmp_path):
    show_draco(b, lambda data: data[:20])
    with pytest.raises(ModelError, match=r"primitives\[0\]: the Draco data is damaged"):
        b.load(tmp_path)


@pytest.mark.parametrize("metadata", [False, True])
@pytest.mark.parametrize("in_order", [False, True])
def test_the_size_of_draco_data_is_read_from_its_header(metadata, in_order):
    points, faces, _, _ = box()
    points, options = points + 2 * np.arange(24)[:, None], {"create_metadata": metadata, "preserve_order": in_order}
    assert counted_elements(memoryview(DracoPy.encode(points, faces.reshape(-1, 3), **options))) == 36
    assert counted_elements(memoryview(DracoPy.encode(points, **options))) == 24


@pytest.mark.parametrize(
    "header",
    [
        b"\2\3\0\1\0\0" + struct.pack("<I", 50_331_648),
        b"\2\2\1\0\0\0\x80\x80\x80\x08\3",
        b"\2\2\1\1\0\0\0\3\x80\x80\x80\x08",
        b"\2\1\1\0\0\0" + struct.pack("<2I", 1 << 24, 3),
    ],
    ids=["points", "sequential", "edgebreaker", "older"],
)
def test_draco_data_far_larger_than_its_accessors_is_refused_before_decoding(b, tmp_path, header):
    show_draco(b, lambda data: b"DRACO" + header + data)
    with pytest.raises(ModelError, match="counts 50,331,648 points or corners"):
        b.load(tmp_path)


def test_an_old_tree_of_draco_points_is_refused_before_decoding(b, tmp_path):
    show_draco(b, lambda data: b"DRACO\2\2\0\1\0\0" + struct.pack("<I", 3) + data)
    with pytest.raises(ModelError, match="tree of points"):
        b.load(tmp_path)


def show_meshopt(b, data, fallback=None, **settings):
    packed = {"buffer": 0, "byteLength": len(data), "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}
    b.view(data)
    b.document.buffers = [gltf.Buffer(), gltf.Buffer(byteLength=36, uri=fallback)]
    b.document.bufferViews.append(gltf.BufferView(buffer=1, byteLength=36, extensions={MESHOPT: packed | settings}))
    b.show(POSITION=b.accessor(TRIANGLE, bufferView=1))


def test_meshopt_views_are_decoded_and_unfiltered(b, tmp_path):
    meshopt = pytest.importorskip("meshopt", reason="needs the codecs extra")
    filtered = meshopt.encode_filter_exp(np.float32(TRIANGLE), 15)
    show_meshopt(b, meshopt.encode_gltf_buffer(filtered, "ATTRIBUTES"), filter="EXPONENTIAL")
    assert_allclose(b.load(tmp_path).meshes[0][0].positions, TRIANGLE, atol=1e-3)


@pytest.mark.parametrize("settings", [{}, {"byteStride": 7}, {"mode": "TRIANGLES"}, {"count": 0}])
def test_damaged_meshopt_is_named(b, tmp_path, settings):
    pytest.importorskip("meshopt", reason="needs the codecs extra")
    show_meshopt(b, b"not meshopt", **settings)
    with pytest.raises(ModelError, match=r"bufferViews\[1\]: the meshopt data is damaged"):
        b.load(tmp_path)


def test_meshopt_without_its_decoder_names_the_extra(b, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "meshopt", None)
    show_meshopt(b, b"anything")
    with pytest.raises(ModelError, match=r"ecsworld\[codecs\]"):
        b.load(tmp_path)


def test_meshopt_without_its_decoder_uses_an_uncompressed_copy(b, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "meshopt", None)
    show_meshopt(b, b"anything", fallback=data_uri(np.float32(TRIANGLE).tobytes()))
    assert_array_equal(b.load(tmp_path).meshes[0][0].positions, TRIANGLE)


def show_ktx2(b, fallback=None):
    b.show_textured(b.texture(fallback, extensions={BASISU: {"source": b.image(solid_ktx2((10, 20, 30, 40)))}}))


def test_ktx2_is_decoded(b, tmp_path):
    pytest.importorskip("opengl_basisu", reason="needs the codecs extra")
    show_ktx2(b, solid((255, 0, 0)))
    (image,) = b.load(tmp_path).images
    assert_array_equal(image.pixels, np.full((4, 4, 4), (10, 20, 30, 40)))


def test_optional_ktx2_without_its_decoder_falls_back_and_names_the_extra(b, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "opengl_basisu", None)
    show_ktx2(b, solid((255, 0, 0)))
    model = b.load(tmp_path)
    assert model.images[0].pixels[0, 0].tolist() == [255, 0, 0, 255]
    assert "ecsworld[codecs]" in model.warnings[0]


def test_required_ktx2_without_its_decoder_names_the_extra(b, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "opengl_basisu", None)
    show_ktx2(b)
    b.document.extensionsRequired = [BASISU]
    with pytest.raises(ModelError, match=r"ecsworld\[codecs\]"):
        b.load(tmp_path)
