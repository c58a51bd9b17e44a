"""Every reader of images gives the same pixels, and refuses one that is too large from its header."""

import re
import struct
import zlib

import numpy as np
import PIL.Image
import pytest
from gltf_fixtures import Builder
from support import ROOT

from ecsworld import EcsworldError, Mesh
from ecsworld.blocks.textures import BlockTextures
from ecsworld.files.names import on_disk
from ecsworld.images import read_rgba
from ecsworld.render.sky import skybox
from ecsworld.voxel.block_types import textures

GREY, RGB = 0, 2


def png(width, height, bits=1, kind=GREY, rows=b"", key=()):
    """With no rows it cannot be decoded, so a refusal that gives its size came from the header."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, 0))
    clear = chunk(b"tRNS", struct.pack(f">{len(key)}H", *key)) if key else b""
    return b"\x89PNG\r\n\x1a\n" + header + clear + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def in_a_model(*paths):
    b = Builder()
    for path in paths:
        b.show_textured(b.texture(path.read_bytes()))
    return b.load(paths[0].parent).images[0].pixels


READERS = {
    "model": in_a_model,
    "block": textures.from_file,
    "skybox": lambda path: skybox.read_skybox([path] * 6)[0],
    "mesh": lambda path: Mesh.plane(texture=path).texture,
}


@pytest.fixture(params=READERS)
def read(request, tmp_path):
    def read(data):
        (path := tmp_path / "image.png").write_bytes(data)
        return READERS[request.param](path)

    return read


@pytest.mark.parametrize(
    ("bits", "key", "other"),
    [
        *((bits, (2**bits - 1,), (0,)) for bits in (1, 2, 4, 8, 16)),
        (1, (0,), (1,)),
        (2, (1,), (2,)),
        (4, (5,), (6,)),
        (16, (0x1234,), (0x1235,)),
        (8, (1, 2, 3), (1, 2, 4)),
        (16, (0x1234, 0x5678, 0xFFFF), (0x1234, 0x5679, 0xFFFF)),
        (16, (1, 2, 3), (0x101, 0x202, 0x303)),
    ],
)
def test_only_the_transparent_colour_of_a_png_is_clear(read, bits, key, other):
    samples = "".join(f"{sample:0{bits}b}" for sample in key * 4 + other * 4)
    row = b"\0" + int(samples, 2).to_bytes(len(samples) // 8)
    pixels = read(png(8, 8, bits, RGB if len(key) == 3 else GREY, row * 8, key))
    assert (pixels[:, :4, 3] == 0).all() and (pixels[:, 4:, 3] == 255).all()
    assert np.allclose(pixels[:, 4:, :3], np.array(other) * 255 / (2**bits - 1), atol=1)


@pytest.mark.parametrize("size", [(13_000, 13_000), (16_384, 16_384), (20_000, 1), (2**31 - 1, 2**31 - 1)])
def test_a_huge_image_is_refused_from_its_header(read, size):
    with pytest.raises(EcsworldError, match=f"{size[0]}x{size[1]}, over the limit of .*Scale it down"):
        read(png(*size))


def test_a_huge_webp_is_refused_before_pillow_opens_it(read):
    size = (16_382 | 16_382 << 14).to_bytes(4, "little")
    with pytest.raises(EcsworldError, match="16383x16383, over the limit"):
        read(b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0/" + size + bytes(8))


@pytest.mark.parametrize(
    ("kind", "options"),
    [("WEBP", {}), ("WEBP", {"lossless": True}), ("WEBP", {"exif": b"Exif\0\0II*\0"}), ("TGA", {}), ("TIFF", {})],
)
def test_a_file_of_another_format_is_read_whatever_its_suffix(tmp_path, kind, options):
    PIL.Image.new("RGB", (300, 2), (200, 100, 50)).save(tmp_path / "image.png", kind, **options)
    assert np.allclose(read_rgba(tmp_path / "image.png"), np.full((2, 300, 4), (200, 100, 50, 255)), atol=3)


def test_a_model_of_many_blank_images_is_refused_before_any_is_decoded(tmp_path):
    (path := tmp_path / "blank.png").write_bytes(png(8192, 8192))
    with pytest.raises(EcsworldError, match="402,653,184 pixels is over the limit"):
        in_a_model(*[path] * 6)


def test_no_face_of_a_skybox_is_decoded_if_one_is_too_large(tmp_path):
    (tmp_path / "damaged.png").write_bytes(png(16, 16))
    (tmp_path / "huge.png").write_bytes(png(8192, 8192))
    with pytest.raises(EcsworldError, match=r"huge\.png: it is 8192x8192, over the limit"):
        skybox.read_skybox([tmp_path / "damaged.png"] * 5 + [tmp_path / "huge.png"])


def test_a_long_thin_face_does_not_make_a_huge_skybox(tmp_path, monkeypatch):
    monkeypatch.setattr(skybox, "LARGEST_FACE", 64)
    PIL.Image.new("RGB", (16_384, 1)).save(tmp_path / "strip.png")
    assert [face.shape for face in skybox.read_skybox([tmp_path / "strip.png"] * 6)] == [(64, 64, 4)] * 6


def test_a_pack_keeps_its_other_textures_when_one_is_too_large(tmp_path):
    (tmp_path / "stone.png").write_bytes(png(8192, 8192))
    PIL.Image.new("RGB", (1024, 1024), "red").save(tmp_path / "dirt.png")
    pack = BlockTextures()
    (problem,) = pack.use_pack(str(tmp_path))
    assert "8192x8192, over the limit of 4096x4096" in problem
    assert pack.pixels("dirt").shape == (512, 512, 4) and pack.pixels("stone") is textures.built_in("stone")


def test_check_names_a_huge_skybox_and_a_huge_pack_texture(ecsworld, tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "stone.png").write_bytes(png(13_000, 13_000))
    (tmp_path / "sky.png").write_bytes(png(8192, 8192))
    (tmp_path / "scene.toml").write_text(f"world.skybox = {['sky.png'] * 6}")
    (tmp_path / "packed.py").write_text(
        "from ecsworld import Settings\ndef setup(app):\n    app.resource(Settings).texture_pack = 'pack'"
    )
    result = ecsworld("check", "scene.toml", "--plugin", "packed.py")
    assert result.status == 1 and "1 error and 1 warning" in result.err
    assert "8192x8192, over the limit" in result.err and "13000x13000, over the limit" in result.err
    result = ecsworld("screenshot", "scene.toml", "--radius=1", "--horizon=0", "--size=32x18", "-oa.png")
    assert result.status == 1 and "8192x8192, over the limit" in result.err
    assert "Traceback" not in result.err and not (tmp_path / "a.png").exists()


def test_a_pack_is_found_whichever_form_its_accents_have(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path))
    (folder := tmp_path / "texture_packs" / on_disk("cafe\u0301")).mkdir(parents=True)
    PIL.Image.new("RGB", (16, 16), "red").save(folder / "dirt.png")
    pack = BlockTextures()
    assert pack.use_pack("Caf\xe9") == [] and pack.pixels("dirt")[0, 0].tolist() == [255, 0, 0, 255]


def test_a_large_cut_out_is_reduced_to_a_cut_out_of_the_same_coverage():
    pixels = np.full((2048, 2048, 4), (0, 255, 0, 0), np.uint8)
    pixels[::8] = 255, 0, 0, 255
    reduced = textures.from_array(pixels)
    shown = reduced[reduced[..., 3] > 0]
    assert (shown == (255, 0, 0, 255)).all() and len(shown) / 512**2 == pytest.approx(1 / 8, abs=0.005)


def test_only_one_module_opens_images():
    sources = [path for folder in ("ecsworld", "systems", "components") for path in (ROOT / folder).rglob("*.py")]
    opening = [
        path.name for path in sources if re.search(r"\bImage\.open|ImagePlugin\b(?!\")", path.read_text("utf-8"))
    ]
    assert opening == ["images.py"]
