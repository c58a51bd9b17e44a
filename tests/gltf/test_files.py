import json
import os
import unicodedata

import pytest
from gltf_fixtures import TRIANGLE, data_uri, solid
from numpy.testing import assert_array_equal

from ecsworld.files.names import on_disk
from ecsworld.gltf import ModelError, load_model
from ecsworld.gltf.files import find_file


def put(path, data=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def with_buffer_at(b, folder, uri):
    b.show()
    return b.write(folder / "model.gltf", lambda root: root["buffers"][0].update(uri=uri))


@pytest.mark.parametrize("written", ["Art/Café.png", "art/CAFÉ.PNG", "ART\\café.png", "./art/../Art/Cafe\u0301.png"])
def test_find_file_forgives_case_backslashes_and_accent_forms(tmp_path, written):
    path = put(tmp_path / "Art" / on_disk(unicodedata.normalize("NFC", "Café.png")))
    assert find_file(tmp_path, written).samefile(path)


def test_find_file_takes_absolute_paths(tmp_path):
    path = put(tmp_path / "House.glb")
    assert find_file(tmp_path / "elsewhere", str(tmp_path / "house.GLB")).samefile(path)


def test_find_file_prefers_the_exact_name_and_looks_in_folders_of_either_case(tmp_path):
    put(tmp_path / "art" / "A.png")
    exact, other = put(tmp_path / "art" / "a.png"), put(tmp_path / "Art" / "b.png")
    assert find_file(tmp_path, "art\\a.png").samefile(exact)
    assert find_file(tmp_path, "art/b.png").samefile(other)


@pytest.mark.parametrize("written", ["", ".", "gone.png", "a\0b", "x" * 5000, "\ud800"], ids=range(6))
def test_find_file_finds_nothing_but_files(tmp_path, written):
    assert find_file(tmp_path, written) is None


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("a%20b/%E2%9D%A4.bin", "a b/❤.bin"),
        ("a b.bin", "a b.bin"),
        ("50%25.bin", "50%25.bin"),
        ("Data\\MESH.bin", "data/mesh.bin"),
        ("C:\\Users\\me\\mesh.bin", "mesh.bin"),
        ("file:///home/me/mesh.bin", "mesh.bin"),
    ],
)
def test_external_buffer_is_found_and_listed(b, tmp_path, uri, name):
    path = with_buffer_at(b, tmp_path, uri)
    data = put(tmp_path / on_disk(name), b.blob)
    model = load_model(path)
    assert_array_equal(model.meshes[0][0].positions, TRIANGLE)
    assert model.files[0] == path and model.files[1].samefile(data)


def test_glb_finds_its_textures_beside_it_and_lists_the_missing_too(b, tmp_path):
    b.show_textured(b.texture("here.png"))
    b.show_textured(b.texture("art/gone.png"))
    put(tmp_path / "here.png", solid((1, 2, 3)))
    model = b.load(tmp_path)
    assert [image.name for image in model.images] == ["here.png"]
    assert model.files[1:] == [tmp_path / "here.png", tmp_path / "art" / "gone.png"]


def test_error_lists_the_missing_buffer_for_live_reload(b, tmp_path):
    path = with_buffer_at(b, tmp_path, "gone.bin")
    with pytest.raises(ModelError, match=r"buffers\[0\]: 'gone.bin' is missing") as caught:
        load_model(path)
    assert caught.value.files == [path, tmp_path / "gone.bin"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_encodings(b, tmp_path, encoding):
    b.node(name="Café", mesh=b.mesh())
    root = b.json()
    root["buffers"][0]["uri"] = data_uri(b.blob, "application/gltf-buffer")
    path = put(tmp_path / "model.gltf", json.dumps(root, ensure_ascii=False).encode(encoding))
    assert load_model(path).nodes[0].name == "Café"


def test_json_in_a_legacy_encoding_is_refused_with_the_fix(tmp_path):
    path = put(tmp_path / "model.gltf", '{"asset": {"version": "2.0", "copyright": "Café"}}'.encode("cp1252"))
    with pytest.raises(ModelError, match=r"byte 46 of the JSON: the JSON is not valid UTF-8 text\. Save it as UTF-8"):
        load_model(path)


@pytest.mark.parametrize("uri", ["https://example.invalid/a.bin", "\\\\example.invalid\\a.bin"])
def test_buffer_on_a_network_is_refused(b, tmp_path, uri):
    with pytest.raises(ModelError, match="nothing is ever fetched"):
        load_model(with_buffer_at(b, tmp_path, uri))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(bytes(8), "is truncated"), (b"version https://git-lfs.github.com/spec/v1\n", "is a Git LFS pointer")],
)
def test_buffer_that_did_not_download_is_named(b, tmp_path, data, cause):
    put(tmp_path / "mesh.bin", data)
    with pytest.raises(ModelError, match=f"'mesh.bin' {cause}"):
        load_model(with_buffer_at(b, tmp_path, "mesh.bin"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_are_never_opened(b, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", with_buffer_at(b, tmp_path, "pipe")):
        with pytest.raises(ModelError, match="not a regular file"):
            load_model(path)


@pytest.mark.parametrize(("name", "cause"), [("gone.glb", "does not exist"), (".", "is a folder")])
def test_path_that_is_no_file_is_named(tmp_path, name, cause):
    with pytest.raises(ModelError, match=cause):
        load_model(tmp_path / name)
