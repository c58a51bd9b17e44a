"""A texture with holes covers as much at any distance, and shows nothing of the colour in its holes."""

import numpy as np
import PIL.Image
import pytest
from gltf_fixtures import Builder, encoded
from render_fixtures import AIR, GREEN, GROUND, LEVEL, RED, lab_fixtures, model, paint, square

from ecsworld import Blocks, Mesh
from ecsworld.components import Material, Prop, Transform

COVER = 1 - (13 / 16) ** 2


def lattice(side=256, bars=255, holes=0, period=16, width=3):
    """Red bars, with green in the holes."""
    rows, columns = np.mgrid[:side, :side]
    on_bar = (rows % period < width) | (columns % period < width)
    return np.where(on_bar[..., None], (255, 0, 0, bars), (0, 255, 0, holes)).astype(np.uint8)


def panel(pixels, shape=None, factor=1.0, mode="MASK", **fields):
    b = Builder()
    material = paint(b, (LEVEL,) * 3, factor, image=pixels[:1, :1], alphaMode=mode, **fields)
    b.document.materials[material].pbrMetallicRoughness.baseColorTexture.index = b.texture(
        encoded(PIL.Image.fromarray(pixels))
    )
    b.node(mesh=b.mesh(**shape or square(size=8), material=material))
    return b


def add_blocks(app):
    blocks = app.resource(Blocks)
    blocks.add("mesh", lattice(), light=15)
    blocks.add("soft_mesh", lattice(bars=140, holes=110), draw="cutout", light=15)
    blocks.add("bars", np.roll(lattice(16), 6, (0, 1)), light=15)


shared_game, lab = lab_fixtures(plugins=[add_blocks])


def seen_against_black(lab, distance=5, field_of_view=70, side=0):
    """The light in the middle of the picture, where a panel at AIR fills it."""
    lab.place(model(square(size=60), "black"), AIR - (0, 0, 0.9))
    return lab.look(AIR + np.array([side, 0, distance]), AIR, field_of_view).light[28:68, 44:84]


@pytest.mark.parametrize(
    ("alphas", "fields"),
    [
        ((255, 0), {}),
        ((255, 0), {"alphaCutoff": 0.05}),
        ((255, 0), {"alphaCutoff": 0.95}),
        ((255, 0), {"alphaCutoff": 1.0}),
        ((255, 0), {"factor": 0.55}),
        ((60, 30), {"alphaCutoff": 0.2}),
        ((250, 200), {"alphaCutoff": 0.45, "factor": 0.5}),
        ((255, 0), {"mode": "BLEND"}),
    ],
    ids=str,
)
def test_a_lattice_finer_than_the_pixels_keeps_its_coverage_and_colour(lab, alphas, fields):
    lab.place(panel(lattice(1024, *alphas), **fields))
    light = seen_against_black(lab)
    assert light[..., RED].mean() / LEVEL == pytest.approx(COVER, abs=0.04)
    assert light[..., GREEN].max() < 0.01


@pytest.mark.parametrize("repeats", [0.2, 0.5, 0.7, 1, 2, 300])
def test_a_sparse_lattice_keeps_its_coverage_at_every_mipmap(lab, repeats):
    shape = square(size=8)
    shape["TEXCOORD_0"] *= repeats
    lab.place(panel(lattice(240, period=10, width=1), shape))
    light = seen_against_black(lab, side=1)
    assert light[..., RED].mean() / LEVEL == pytest.approx(0.19, abs=0.05)
    assert light[..., GREEN].max() < 0.01


@pytest.mark.parametrize("mode", ["MASK", "BLEND"])
def test_the_edge_of_a_magnified_hole_has_no_fringe(lab, mode):
    lab.place(panel(lattice(8, period=2, width=1), mode=mode))
    light = seen_against_black(lab)
    assert light[..., RED].max() > 0.9 * LEVEL and light[..., GREEN].max() < 0.01


@pytest.mark.parametrize("fields", [{"mode": "OPAQUE"}, {"alphaCutoff": 0}])
def test_a_material_that_ignores_alpha_shows_every_texel(lab, fields):
    lab.place(panel(lattice(1024), **fields))
    assert seen_against_black(lab).mean(axis=(0, 1))[:2] / LEVEL == pytest.approx([COVER, 1 - COVER], abs=0.04)


def test_a_faded_cut_out_keeps_its_coverage(lab):
    lab.place(panel(lattice(1024)), AIR, Material(opacity=0.5))
    assert seen_against_black(lab)[..., RED].mean() / LEVEL == pytest.approx(COVER / 2, abs=0.03)


def test_the_texture_of_a_mesh_takes_no_colour_from_its_holes(lab):
    mesh = Mesh.box((8, 8, 0.1), texture=lattice(1024))
    lab.spawn(Prop(mesh), Transform(AIR), Material((0.7,) * 3, unlit=True))
    light = seen_against_black(lab)
    assert light[..., RED].mean() / 0.448 == pytest.approx(COVER, abs=0.04) and light[..., GREEN].max() < 0.01


@pytest.mark.parametrize("quality", ["low", "high"])
@pytest.mark.parametrize("block", ["mesh", "soft_mesh", "bars"])
def test_a_cut_out_block_keeps_its_coverage_and_colour(lab, block, quality):
    lab.set_quality(quality)
    lab.fill((0, 92, 8), (15, 107, 8), block)
    light = seen_against_black(lab, 16)
    shown = light[light[..., RED] > 0.7 * light.max()]
    assert len(shown) / 40**2 == pytest.approx(COVER, abs=0.09)
    assert (shown[:, GREEN] < 0.3 * shown[:, RED]).all()


@pytest.mark.parametrize("caster", ["MASK", "BLEND", "block"])
def test_a_fine_lattice_casts_its_share_of_a_shadow(lab, caster):
    lab.set_quality("medium")
    spot = np.array([8.0, GROUND, 8.0])

    def ground():
        return lab.look_down(spot, 2).light.mean()

    lit = ground()
    roof = lab.place(model(square(size=8, facing="+y")), np.add(spot, (0, 4, 0)))
    shaded = ground()
    lab.world.despawn(roof)
    if caster == "block":
        lab.fill((4, GROUND + 30, 4), (11, GROUND + 30, 11), "mesh")
    else:
        lab.place(panel(lattice(2048), square(size=8, facing="+y"), mode=caster), np.add(spot, (0, 4, 0)))
    share = (lit - ground()) / (lit - shaded)
    # A block has a top and a bottom.
    assert COVER - 0.08 < share < (1 - (1 - COVER) ** 2 if caster == "block" else COVER) + 0.08
