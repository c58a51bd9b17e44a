import math
import zlib

import numpy as np
import PIL.Image
import pygltflib as gltf
import pytest
from gltf_fixtures import data_uri, encoded, everything, solid
from numpy.testing import assert_allclose, assert_array_equal

from ecsworld.gltf.model import GltfMaterial, GltfSampler

RED = solid((255, 0, 0))


def test_extensions_flatten_into_factors(b, tmp_path):
    use = {"index": b.texture(RED)}
    extensions = {
        "KHR_materials_unlit": {},
        "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorTexture": use},
        "KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": use},
    }
    b.show(material=b.material(emissiveFactor=[1, 0.5, 0], alphaMode="MASK", extensions=extensions))
    (material,) = b.load(tmp_path).materials
    assert (material.unlit, material.emissive, material.ior) == (True, (4, 2, 0), 1.25)
    assert (material.specular, material.transmission) == (0.5, 0.75)
    assert (material.alpha_mode, material.alpha_cutoff) == ("MASK", 0.5)
    assert list(material.textures) == ["specular_color", "transmission"]


def test_specular_glossiness_fills_the_shared_slots(b, tmp_path):
    glossy = {
        "diffuseFactor": [0.5, 0.5, 0.5, 1],
        "specularFactor": [0.25, 0, 0],
        "glossinessFactor": 0.75,
        "diffuseTexture": {"index": b.texture(RED)},
        "specularGlossinessTexture": {"index": b.texture(solid((0, 255, 0)))},
    }
    b.show(material=b.material(extensions={"KHR_materials_pbrSpecularGlossiness": glossy}))
    model = b.load(tmp_path)
    (material,) = model.materials
    assert material.specular_glossiness and material.roughness == 0.25
    assert (material.base_color, material.specular_color) == ((0.5, 0.5, 0.5, 1), (0.25, 0, 0))
    assert model.images[material.base_color_texture.image].pixels[0, 0, 0] == 255
    assert model.images[material.metallic_roughness_texture.image].pixels[0, 0, 1] == 255


def test_bad_factors_are_warnings(b, tmp_path):
    pbr = gltf.PbrMetallicRoughness(baseColorFactor=[1, 0], metallicFactor=7)
    b.show(material=b.material(pbrMetallicRoughness=pbr, alphaMode="GLASS"))
    model = b.load(tmp_path, lambda root: root["materials"][0].update(alphaCutoff=math.nan))
    assert model.materials == [GltfMaterial()]
    assert len(model.warnings) == 4


def test_texture_transform_scales_then_turns_then_moves(b, tmp_path):
    moved = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [0.5, 0.25]}
    b.show_textured(b.texture(RED), extensions={"KHR_texture_transform": moved})
    transform = np.array(b.load(tmp_path).materials[0].base_color_texture.transform)
    # A quarter turn counter-clockwise sends u up the image, towards smaller v.
    assert_allclose(transform @ [1, 0, 1], [0, 0.5], atol=1e-12)
    assert_allclose(transform @ [0, 1, 1], [0.25, 1], atol=1e-12)


def test_sampler_gaps_are_filled(b, tmp_path):
    b.document.samplers.append(gltf.Sampler(magFilter=gltf.NEAREST, wrapS=gltf.CLAMP_TO_EDGE, wrapT=5))
    b.show_textured(b.texture(RED, sampler=0))
    sampler = b.load(tmp_path).materials[0].base_color_texture.sampler
    assert sampler == GltfSampler(gltf.NEAREST, gltf.LINEAR_MIPMAP_LINEAR, gltf.CLAMP_TO_EDGE, gltf.REPEAT)


@pytest.mark.parametrize(
    ("written", "sampled", "warned"),
    [
        ((1, 0, 1), (1, 0, 1), 0),
        ((3, 2, 3), (3, 2, 3), 0),
        ((0, 1, 2), (0, 1, 0), 1),
        ((1, 9, 0), (1, 0, 0), 1),
    ],
)
def test_textures_sample_the_uv_sets_that_they_name(b, tmp_path, written, sampled, warned):
    index = b.texture(RED)
    base, normal, emissive = (gltf.TextureInfo(index=index, texCoord=number) for number in written)
    pbr = gltf.PbrMetallicRoughness(baseColorTexture=base)
    material = b.material(pbrMetallicRoughness=pbr, normalTexture=normal, emissiveTexture=emissive)
    b.show(material=material, **{f"TEXCOORD_{number}": np.full((3, 2), number) for number in range(4)})
    model = b.load(tmp_path)
    geometry, textures = model.meshes[0][0], model.materials[0].textures.values()
    assert tuple((geometry.uv0, geometry.uv1)[texture.uv_set][0, 0] for texture in textures) == sampled
    assert len(model.warnings) == warned


def test_variants_map_to_materials(tmp_path):
    model = everything().load(tmp_path)
    geometry = model.meshes[0][0]
    assert model.variants == ["Glossy"]
    assert model.materials[geometry.variants[0]].specular_glossiness
    assert not model.materials[geometry.material].specular_glossiness


def test_only_images_in_use_are_read_and_each_once(b, tmp_path):
    b.texture("never-looked-for.png")
    texture = b.texture(data_uri(RED, "image/jpeg"))  # the wrong type, too
    b.show_textured(texture)
    b.show_textured(texture)
    model = b.load(tmp_path)
    assert (len(model.images), len(model.files), model.warnings) == (1, 1, [])


def palette_image():
    image = PIL.Image.new("P", (2, 2), 1)
    image.putpalette([0, 0, 0, 10, 20, 30])
    return encoded(image, transparency=bytes([255, 40]))


@pytest.mark.parametrize(
    ("data", "color"),
    [
        (encoded(PIL.Image.new("1", (2, 2), 1)), (255, 255, 255, 255)),
        (encoded(PIL.Image.new("L", (2, 2), 90)), (90, 90, 90, 255)),
        (encoded(PIL.Image.new("LA", (2, 2), (90, 7))), (90, 90, 90, 7)),
        (encoded(PIL.Image.new("I;16", (2, 2), 0x8080)), (128, 128, 128, 255)),
        (encoded(PIL.Image.new("I;16", (2, 2), 0x8080), transparency=0x8080), (128, 128, 128, 0)),
        (palette_image(), (10, 20, 30, 40)),
        (solid((1, 2, 3), transparency=(1, 2, 3)), (1, 2, 3, 0)),
        (encoded(PIL.Image.new("CMYK", (2, 2), (255, 0, 0, 0)), "JPEG"), (0, 255, 255, 255)),
        (solid((9, 8, 7, 6), "WEBP", lossless=True), (9, 8, 7, 6)),
    ],
    ids=["1-bit", "grey", "grey-alpha", "16-bit", "16-bit-key", "palette", "colour-key", "cmyk", "webp"],
)
def test_every_kind_of_image_becomes_rgba(b, tmp_path, data, color):
    b.show_textured(b.texture(data))
    assert_allclose(b.load(tmp_path).images[0].pixels, np.full((2, 2, 4), color), atol=1)


def test_large_images_keep_their_rows_in_order(b, tmp_path):
    originals = np.random.default_rng(0).integers(0, 256, (2, 500, 301, 4), np.uint8)
    for pixels in originals:
        b.show_textured(b.texture(encoded(PIL.Image.fromarray(pixels), compress_level=0)))
    assert_array_equal([image.pixels for image in b.load(tmp_path).images], originals)


@pytest.mark.parametrize(("webp", "blue"), [(solid((0, 0, 255), "WEBP", lossless=True), 255), (RED[:45], 0)])
def test_webp_is_preferred_unless_it_is_damaged(b, tmp_path, webp, blue):
    b.show_textured(b.texture(RED, extensions={"EXT_texture_webp": {"source": b.image(webp)}}))
    (image,) = b.load(tmp_path).images
    assert image.pixels[0, 0, 2] == blue


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("gone.png", "'gone.png' is missing"),
        ("https://example.invalid/a.png", "nothing is ever fetched"),
        (b"plain text", "not PNG, JPEG, WebP or KTX2"),
        (RED[:45], "cannot be decoded"),
        (None, "has no image"),
    ],
)
def test_unusable_texture_is_a_warning_and_a_plain_material(b, tmp_path, content, cause):
    use = gltf.TextureInfo(index=b.texture(content))
    pbr = gltf.PbrMetallicRoughness(baseColorTexture=use)
    material = b.material(pbrMetallicRoughness=pbr, emissiveTexture=use, emissiveFactor=[1, 1, 1])
    b.show(material=material, TEXCOORD_0=np.zeros((3, 2)))
    model = b.load(tmp_path)
    assert (model.materials, model.images) == ([GltfMaterial()], [])
    (warning,) = model.warnings
    assert cause in warning


def test_an_image_with_a_damaged_animation_loads_with_no_python_warning(b, tmp_path):
    no_frames = b"acTL" + bytes(8)
    chunk = (8).to_bytes(4) + no_frames + zlib.crc32(no_frames).to_bytes(4)
    b.show_textured(b.texture(RED[:33] + chunk + RED[33:]))
    assert b.load(tmp_path).images[0].pixels[0, 0].tolist() == [255, 0, 0, 255]
