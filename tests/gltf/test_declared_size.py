"""A model that would take gigabytes is refused before it takes them."""

import json
import os
import tracemalloc

import pytest
from gltf_fixtures import TRIANGLE

from ecsworld.gltf import ModelError, limits, load_model


def refused_cheaply(path, words):
    tracemalloc.start()
    try:
        with pytest.raises(ModelError, match=words):
            load_model(path)
        return tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def test_many_meshes_that_each_fit(b, tmp_path):
    positions = b.accessor(TRIANGLE, bufferView=None, count=limits.UNSTORED_ELEMENTS)
    for _ in range(40):
        b.show(POSITION=positions)
    assert refused_cheaply(b.write(tmp_path / "model.glb"), "4,800,000,000 bytes of decoded data is over the limit")


def test_a_mesh_that_is_not_shown_does_not_count(b, tmp_path):
    positions = b.accessor(TRIANGLE, bufferView=None, count=limits.UNSTORED_ELEMENTS)
    for _ in range(40):
        b.mesh(POSITION=positions)
    b.show()
    assert len(b.load(tmp_path).meshes) == 1


def test_many_buffers_that_each_fit(b, tmp_path):
    for _ in range(40):
        b.show()
    root, size = b.json(), 128 << 20
    root["buffers"] = [{"uri": "data.bin", "byteLength": size}] * 40
    for number, view in enumerate(root["bufferViews"]):
        view["buffer"] = number
    (tmp_path / "data.bin").touch()
    os.truncate(tmp_path / "data.bin", size)
    (path := tmp_path / "model.gltf").write_text(json.dumps(root))
    assert refused_cheaply(path, "bytes of decoded data is over the limit")


@pytest.mark.parametrize(("item", "count"), [("{},", limits.JSON_CONTAINERS), ("0,", limits.JSON_VALUES)])
def test_json_is_measured_before_it_is_parsed(tmp_path, item, count):
    (path := tmp_path / "model.gltf").write_text(f'{{"asset": {{"version": "2.0"}}, "extras": [{item * count}0]}}')
    assert refused_cheaply(path, f"in the JSON is over the limit of {count:,}")


def test_a_large_file_that_is_no_model(tmp_path):
    (path := tmp_path / "film.glb").write_bytes(b"RIFF")
    os.truncate(path, limits.FILE_BYTES // 4)
    assert refused_cheaply(path, "not a glTF file")
