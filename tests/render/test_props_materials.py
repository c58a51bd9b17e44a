"""What glTF's materials and geometry look like on the screen."""

import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import Builder
from render_fixtures import AIR, COLORS, cube, joined, lab_fixtures, model, paint, skinned, square, texture

from ecsworld.components import Light, Transform
from ecsworld.maths import from_degrees

shared_game, lab = lab_fixtures()
X, Y, Z = np.identity(3)
WHITE = (1, 1, 1)
QUARTERS = [0.25 * (Y - X), 0.25 * (Y + X), 0.25 * (-Y - X), 0.25 * (X - Y)]


def behind(lab):
    return lab.look(AIR - 4 * Z, AIR)


def lamp_side(lab, axis, eye=4 * Z):
    """The brightness at AIR with a lamp towards an axis, over that with the lamp the other way."""
    lab.clock.hours = 0
    found = []
    for side in (1, -1):
        lamp = lab.spawn(Light(), Transform(AIR + 2 * side * axis + eye / 2))
        found.append(lab.look(AIR + eye, AIR).brightness(AIR))
        lab.world.despawn(lamp)
    return found[0] / found[1]


@pytest.mark.parametrize("quality", ["low", "high"])
def test_an_unlit_texture_is_upright_and_shows_its_own_srgb_values(lab, quality):
    lab.set_quality(quality)
    texels = [(200, 30, 30), (30, 128, 30), (60, 60, 180), (128, 128, 128)]
    lab.place(model(square(size=4), WHITE, image=[texels[:2], texels[2:]]))
    picture = lab.look()
    shown = [picture.pixels[picture.pixel(AIR + 4 * quarter)] for quarter in QUARTERS]
    assert np.array(shown) == pytest.approx(np.array(texels), abs=4)


def test_the_factor_the_texture_and_the_vertex_colour_multiply_as_linear_light(lab):
    shape = square() | {"COLOR_0": [(1, 1, 0.5)] * 4}
    lab.place(model(shape, (1, 0.5, 1), image=[[(188, 188, 188)]]))
    assert lab.look().at(AIR) == pytest.approx((0.5, 0.25, 0.25), abs=0.01)


def test_a_lit_texture_is_as_bright_as_the_factor_that_it_encodes(lab):
    lab.place(model(color=WHITE, lit=True, image=[[(128, 128, 128)]]), AIR - X)
    lab.place(model(color=(0.2159,) * 3, lit=True), AIR + X)
    picture = lab.look()
    assert picture.at(AIR - X) == pytest.approx(picture.at(AIR + X), rel=0.04)


def test_a_texture_may_use_the_second_uv_set_and_a_transform(lab):
    b = model(square() | {"TEXCOORD_1": [(0.125, 0.5)] * 4}, WHITE, image=[[(188, 0, 0), (0, 188, 0), (0, 0, 188)]])
    use = b.document.materials[0].pbrMetallicRoughness.baseColorTexture
    use.texCoord = 1
    lab.place(b, AIR - X)
    use.extensions = {"KHR_texture_transform": {"offset": [1.5, 0], "scale": [2, 1]}}
    lab.place(b, AIR + X)
    picture = lab.look()
    assert [picture.name_at(AIR + x * X) for x in (-1, 1)] == ["red", "blue"]


def test_only_a_double_sided_material_shows_from_behind(lab):
    lab.place(model(), AIR - X)
    lab.place(model(doubleSided=True), AIR + X)
    picture = behind(lab)
    assert [picture.name_at(AIR + x * X) for x in (-1, 1)] == [None, "red"]


@pytest.mark.parametrize("normals", [True, False])
def test_the_back_of_a_double_sided_face_is_lit_as_a_front_would_be(lab, normals):
    for x, facing in ((-1, "+y"), (1, "-y")):
        shape = {name: values for name, values in square(facing=facing).items() if normals or name != "NORMAL"}
        lab.place(model(shape, "grey", lit=True, doubleSided=True), AIR + x * X)
    picture = lab.look_down(AIR, 4)
    assert picture.at(AIR + X) == pytest.approx(picture.at(AIR - X), rel=0.03)


@pytest.mark.parametrize("mirrored", ["node", "prop", "both", "joint"])
def test_a_mirrored_model_keeps_its_front_and_its_lighting(lab, mirrored):
    lab.clock.sun_tilt = 45
    lab.place(model(lit=True), AIR - X)
    b = skinned(square(), {"scale": [-1, 1, 1]}, lit=True) if mirrored == "joint" else model(lit=True)
    if mirrored in ("node", "both"):
        b.document.nodes[0].scale = [-1, 1, 1]
    lab.place(b, AIR + X, scale=(1, -1 if mirrored in ("prop", "both") else 1, 1))
    picture = lab.look()
    assert picture.at(AIR + X) == pytest.approx(picture.at(AIR - X), abs=0.01)
    assert behind(lab).at(AIR + X).argmax() != 0


def test_normals_stay_square_to_a_stretched_surface(lab):
    slope = model(color="grey", lit=True)
    slope.document.nodes[0].rotation = [-np.sin(np.pi / 8), 0, 0, np.cos(np.pi / 8)]
    path = lab.write(slope)
    # Stretched to a gradient of 3, which is what 45 degrees turned by a further atan(1/2) has.
    lab.place(path, AIR - X, scale=(1, 3, 1))
    lab.place(path, AIR + X, rotation=from_degrees(np.degrees(np.arctan(0.5)), 0, 0))
    picture = lab.look()
    assert picture.at(AIR + X) == pytest.approx(picture.at(AIR - X), rel=0.03)


@pytest.mark.parametrize("roughness", [0, 0.5, 1])
def test_metal_is_not_black_on_any_side(lab, roughness):
    lab.place(model(cube(size=2), (0.9, 0.9, 0.9), lit=True, metallic=1, roughness=roughness))
    for way in (X, -Z, Y + 0.1 * Z, -Y + 0.1 * Z):
        assert lab.look(AIR + 4 * way, AIR).brightness(AIR) > 0.1


@pytest.mark.parametrize("tangents", [True, False])
@pytest.mark.parametrize("case", ["plain", "mirrored uvs", "mirrored prop", "from behind"])
def test_a_normal_map_leans_right_with_red_and_up_with_green(lab, tangents, case):
    shape, flip = square(size=2), -1 if case == "mirrored uvs" else 1
    shape["TEXCOORD_0"] *= (flip, 1)
    if tangents:
        shape["TANGENT"] = [(flip, 0, 0, flip)] * 4
    b = model(shape, "grey", lit=True, doubleSided=True)
    b.document.materials[0].normalTexture = gltf.NormalMaterialTexture(index=texture(b, [[(192, 192, 218)]]))
    lab.place(b, scale=(-1 if case == "mirrored prop" else 1, 1, 1))
    # The back's normal is the front's, reversed.
    side = -1 if case == "from behind" else 1
    right = -X if case.startswith("mirrored") else X
    assert lamp_side(lab, right * side, 4 * side * Z) > 1.8
    assert lamp_side(lab, Y * side, 4 * side * Z) > 1.8


def test_a_flat_normal_map_changes_nothing(lab):
    b = model(color="grey", lit=True)
    lab.place(b, AIR - X)
    b.document.materials[0].normalTexture = gltf.NormalMaterialTexture(index=texture(b, [[(128, 128, 255)]]))
    lab.place(b, AIR + X)
    picture = lab.look()
    assert picture.at(AIR + X) == pytest.approx(picture.at(AIR - X), rel=0.03)


def test_an_occlusion_map_darkens_and_an_emissive_map_glows(lab):
    b = model(square(size=2), "grey", lit=True, emissiveFactor=[0, 1, 0])
    material = b.document.materials[0]
    material.occlusionTexture = gltf.OcclusionTextureInfo(index=texture(b, [[(255, 0, 0), (0, 255, 255)]]))
    material.emissiveTexture = gltf.TextureInfo(index=texture(b, [[(0, 0, 0)], [(188, 188, 188)]]))
    lab.place(b)
    picture = lab.look()
    plain, occluded, _, glowing = (picture.at(AIR + 2 * quarter) for quarter in QUARTERS)
    assert occluded.mean() < 0.2 * plain.mean()
    assert glowing == pytest.approx(COLORS["green"], abs=0.03)


@pytest.mark.parametrize(
    ("fields", "shares"),
    [
        ({"alphaMode": "OPAQUE"}, [1, 1, 1, 1]),
        ({"alphaMode": "MASK"}, [0, 0, 1, 1]),
        ({"alphaMode": "MASK", "alphaCutoff": 0.3}, [0, 1, 1, 1]),
        ({"alphaMode": "MASK", "alphaCutoff": 0}, [1, 1, 1, 1]),
        ({"alphaMode": "BLEND"}, [0, 0.4, 0.6, 1]),
    ],
)
def test_alpha_is_ignored_cut_or_blended_as_the_mode_says(lab, fields, shares):
    lab.place(model(square(size=5), "blue"), AIR - Z)
    texels = [(255, 255, 255, alpha) for alpha in (0, 102, 153, 255)]
    lab.place(model(square(size=2), image=[texels[:2], texels[2:]], **fields))
    picture = lab.look()
    for quarter, share in zip(QUARTERS, shares, strict=True):
        assert picture.at(AIR + 2 * quarter) == pytest.approx((share / 2, 0, (1 - share) / 2), abs=0.02)


def test_transmission_is_seen_through(lab):
    lab.place(model(square(size=5), "red"), AIR - Z)
    glass = {"KHR_materials_transmission": {"transmissionFactor": 1}}
    lab.place(model(color=WHITE, lit=True, roughness=0, extensions=glass))
    red, green, blue = lab.look().at(AIR)
    assert red > 0.35 and max(green, blue) < 0.15


@pytest.mark.parametrize("mode", [gltf.POINTS, gltf.LINES])
def test_points_and_lines_without_normals_show_their_colour(lab, mode):
    b = Builder()
    b.show(POSITION=[(-1, 0.01, 0), (1, 0.01, 0)], mode=mode, material=paint(b, "red", lit=True))
    lab.place(b)
    columns = lab.look().where("red").any(axis=0).nonzero()[0]
    assert (columns.min(), columns.max()) == pytest.approx((64 - 17, 64 + 17), abs=2)


def test_a_model_with_no_material_or_normals_is_shaded_by_its_faces(lab):
    b, shape = Builder(), joined(square(0.5 * Y, facing="+y"), square(0.5 * Z))
    b.show(POSITION=shape["POSITION"], indices=shape["indices"])
    lab.place(b)
    picture = lab.look(AIR + 2 * (Y + Z), AIR)
    assert picture.brightness(AIR + 0.5 * Y) > 1.1 * picture.brightness(AIR + 0.5 * Z) > 0.1
