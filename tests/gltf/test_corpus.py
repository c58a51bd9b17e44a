"""Real files against the values that independent readers found in them."""

from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import numpy as np
import pytest
from gltf_fixtures import CORPUS, assert_sound, manifest, needs_corpus

from ecsworld.gltf import ModelError, describe, load_model

pytestmark = needs_corpus
REFUSED = "FAKE_materials_quantumRendering"


@pytest.mark.parametrize("entry", manifest(), ids=lambda entry: entry["file"].split("/")[0])
def test_file_matches_its_manifest_entry(entry):
    if REFUSED in entry["extensions_required"]:
        with pytest.raises(ModelError, match=REFUSED):
            load_model(CORPUS / entry["file"])
        return
    if "EXT_meshopt_compression" in entry["features"] and not find_spec("meshopt"):
        pytest.skip("needs the codecs extra")
    model = load_model(CORPUS / entry["file"])
    assert_sound(model)
    found = describe(model)

    assert (found["primitives"], found["triangles"]) == (entry["primitives"], entry["triangles"])
    for key in ("bounds", "bounds_posed"):
        box = entry.get(key, entry["bounds"])
        tolerance = 1e-3 * np.linalg.norm(np.subtract(box["max"], box["min"]))
        assert found[key]["min"] == pytest.approx(box["min"], abs=tolerance)
        assert found[key]["max"] == pytest.approx(box["max"], abs=tolerance)
    assert found["animations"] == [
        {"name": clip["name"], "duration": pytest.approx(clip["duration"], abs=1e-4)} for clip in entry["animations"]
    ]

    no_image = "texture-without-source" in entry["features"]
    no_decoder = "image-ktx2" in entry["features"] and not find_spec("opengl_basisu")
    if entry["valid"] and not no_image and not no_decoder:
        assert [line for line in model.warnings if "optional extension" not in line] == []
        assert model.images or "baseColorTexture" not in entry["features"]


def test_threads_load_the_same_as_one():
    names = ("khronos-Fox", "sketchfab-earth-draco", "khronos-TextureSettingsTest", "sketchfab-tree")
    paths = [CORPUS / entry["file"] for entry in manifest() if entry["file"].split("/")[0] in names]

    def digest(path):
        model = load_model(path)
        return describe(model), [int(image.pixels.sum()) for image in model.images]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(digest, paths * 2)) == [digest(path) for path in paths] * 2
    assert len(paths) == len(names)
