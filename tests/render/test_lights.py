"""Sky and block light on props, and point and spot lights on everything."""

import numpy as np
import pytest
from render_fixtures import BLUE, GREEN, GROUND, RED, cube, lab_fixtures, model, square

from ecsworld.colors import linear
from ecsworld.components import Light, Parent, Transform
from ecsworld.gltf.model import GltfLight as ModelLight
from ecsworld.maths import from_degrees
from ecsworld.props.child_components import light_from
from ecsworld.render.graphics import LEVELS

shared_game, lab = lab_fixtures(size=(96, 72))
X, Y, Z = np.identity(3)
SPOT = np.array([8.0, GROUND, 8.0])
DOWN = from_degrees(-90, 0, 0)
every_level = pytest.mark.parametrize("quality", list(LEVELS))


def rug(size):
    return model(square(0.02 * Y, size, "+y"), "grey", lit=True)


def night_floor(lab, kind="prop"):
    """Returns a picture of it from above, and what tells how much light has been added since at a point."""
    lab.clock.hours = 0
    if kind == "prop":
        lab.place(rug(16), SPOT)
    else:
        lab.fill((0, GROUND - 1, 0), (15, GROUND - 1, 15), "stone")
    dark = lab.look_down(SPOT, 11)

    def added(*offsets):
        picture = lab.look()
        return [picture.at(SPOT + offset, 1) - dark.at(SPOT + offset, 1) for offset in offsets]

    return added


@every_level
def test_a_sealed_room_is_dark_for_blocks_and_props_until_it_is_opened(lab, quality):
    lab.set_quality(quality)
    lab.fill((2, GROUND - 1, 2), (13, GROUND - 1, 13), "plaster")
    lab.place(model(cube(Y / 2), (0.9, 0.9, 0.9), lit=True), SPOT)
    places = SPOT + Y, SPOT + 2 * X
    outdoors = lab.look_down(SPOT, 3.5)
    lab.room((3, GROUND, 3), (12, GROUND + 3, 12))
    sealed = lab.look()
    assert all(sealed.brightness(place) < 0.06 * outdoors.brightness(place) for place in places)
    lab.fill((6, GROUND + 4, 6), (10, GROUND + 4, 10), "air")
    opened = lab.look()
    assert all(opened.brightness(place) > 0.6 * outdoors.brightness(place) for place in places)


@pytest.mark.parametrize("far", [0, -10_000_000])
def test_a_torch_warms_the_near_end_of_a_long_prop_in_a_cave(lab, far):
    middle = np.array([far + 0.0, 30, far + 0.5])
    lab.fill((far - 9, 30, far - 2), (far + 8, 40, far + 2), "air")
    lab.place(rug((16, 2)), middle)
    dark = lab.look_down(middle, 10)
    lab.fill(*[(far - 7, 30, far + 2)] * 2, "torch")
    lit = lab.look()
    near, half, end = (lit.at(middle + x * X) for x in (-7, -1, 7))
    assert near.mean() > 2 * half.mean() > 2 * end.mean() and near.mean() > 8 * dark.brightness(middle)
    assert near[RED] > 1.3 * near[BLUE]


def test_the_ground_does_not_darken_a_prop_that_stands_on_it(lab):
    lab.place(model(square(Y, 2), "grey", lit=True), SPOT)
    picture = lab.look(SPOT + Y + 3 * Z, SPOT + Y)
    assert picture.at(SPOT + 0.1 * Y) == pytest.approx(picture.at(SPOT + 1.9 * Y), rel=0.1)


@every_level
@pytest.mark.parametrize("kind", ["prop", "block"])
def test_a_point_light_has_its_colour_fades_with_distance_and_ends_at_its_range(lab, quality, kind):
    lab.set_quality(quality)
    added = night_floor(lab, kind)
    lab.spawn(Light("red", range=5, intensity=0.5), Transform(SPOT + 1.5 * Y))
    under, aside, beyond = added(0, 2.5 * X, 6.5 * X)
    assert under[RED] > 2 * aside[RED] > 0.01
    assert max(under[GREEN], under[BLUE]) < 0.05 * under[RED] and np.abs(beyond).max() < 0.002


@pytest.mark.parametrize("kind", ["prop", "block"])
def test_a_spot_light_lights_only_its_cone_and_turns_with_its_parent(lab, kind):
    lab.set_quality("medium")
    added = night_floor(lab, kind)
    holder = lab.spawn(turn := Transform(SPOT + 4 * Y, DOWN))
    lab.spawn(Light(angle=25), Transform(), Parent(holder))
    # The cone's edge is 4 tan(25 degrees) = 1.87 out.
    inside, outside = (light.mean() for light in added(X, 2.3 * X))
    assert inside > 0.02 and abs(outside) < 0.001
    turn.rotation = from_degrees(-45, -90, 0)
    under, ahead = (light.mean() for light in added(0, 4 * X))
    assert ahead > 0.01 and abs(under) < 0.001


@pytest.mark.parametrize("inner", [0, 20, 39, 90, None])
def test_a_spot_light_fades_from_its_inner_angle_as_gltf_says(lab, inner):
    added = night_floor(lab)
    lab.spawn(light := Light(intensity=0.5), Transform(SPOT + 6 * Y, DOWN))
    angles = np.radians([12, 25, 34])
    offsets = 6 * np.tan(angles)[:, None] * X
    full = np.mean(added(*offsets), axis=1)
    light.angle, light.inner_angle = 40, inner
    low, high = np.cos(np.radians([40, min(28 if inner is None else inner, 39.9)]))
    wanted = np.clip((np.cos(angles) - low) / (high - low), 0, 1) ** 2
    assert np.mean(added(*offsets), axis=1) / full == pytest.approx(wanted, abs=0.08)


def test_a_light_follows_every_change_and_goes_with_its_entity(lab):
    added = night_floor(lab)
    entity = lab.spawn(light := Light(range=4, intensity=0.2), transform := Transform(SPOT + 2 * Y))
    (first,) = added(0)
    light.intensity = 0.4
    assert added(0)[0] == pytest.approx(2 * first, rel=0.05)
    light.color = "blue"
    transform.position.x += 6
    old, new = added(0, 6 * X)
    assert not old.any() and new[BLUE] > first[BLUE] and new[RED] < 0.002
    lab.world.despawn(entity)
    assert not added(6 * X)[0].any()


def test_a_face_turned_away_from_a_light_gets_none_of_it(lab):
    lab.clock.hours = 0
    lab.place(model(cube(Y, 2), "grey", lit=True), SPOT)
    dark = lab.look(SPOT + Y + 4 * Z, SPOT + Y)
    lab.spawn(Light(), Transform(SPOT + Y - 3 * Z))
    assert lab.look().at(SPOT + Y) == pytest.approx(dark.at(SPOT + Y))


@pytest.mark.parametrize("kind", ["point", "spot"])
def test_a_models_light_shines_from_its_node(lab, kind):
    added = night_floor(lab)
    b = model(square(size=0.01))
    light = {"type": kind, "color": [0, 1, 0], "intensity": 50, "range": 5, "spot": {"outerConeAngle": 0.6}}
    b.document.extensions = {"KHR_lights_punctual": {"lights": [light]}}
    down = [-(0.5**0.5), 0, 0, 0.5**0.5]
    b.node(translation=[4, 2, 0], rotation=down, extensions={"KHR_lights_punctual": {"light": 0}})
    prop = lab.place(b, SPOT, rotation=from_degrees(0, 90, 0))
    under, aside, unturned = added(-4 * Z, -4 * Z + 2 * X, 4 * X)
    assert under[GREEN] > 0.05 and under[RED] < 0.002 and not unturned.any()
    assert (aside[GREEN] > 0.01) == (kind == "point")
    lab.world.despawn(prop)
    assert not added(-4 * Z)[0].any()


@pytest.mark.parametrize(("spot", "share"), [({}, 0.27), ({"innerConeAngle": 0.3}, 0.38), ({"innerConeAngle": 0.6}, 1)])
def test_a_models_spot_light_fades_from_its_inner_cone(lab, spot, share):
    """At 0.535 radians, in a cone of the default 45 degrees. The shares are from the extension's formula."""
    added, lit = night_floor(lab), []
    for kind in ("point", "spot"):
        b, light = model(square(size=0.01)), {"type": kind, "intensity": 20, "range": 20, "spot": spot}
        b.document.extensions = {"KHR_lights_punctual": {"lights": [light]}}
        b.node(extensions={"KHR_lights_punctual": {"light": 0}})
        prop = lab.place(b, SPOT + 6 * Y, rotation=DOWN)
        lit.append(added(6 * np.tan(0.535) * X)[0].mean())
        lab.world.despawn(prop)
    assert lit[1] / lit[0] == pytest.approx(share, abs=0.04)


def test_with_too_many_lights_the_nearest_win_and_none_pops(lab):
    added = night_floor(lab)
    for n in range(LEVELS["low"].lamps - 1):
        lab.spawn(Light(range=3, intensity=20), Transform(SPOT + (12 + 0.1 * n) * Y))
    for n in range(40):
        lab.spawn(Light(range=3), Transform(SPOT + (60 + n) * X))
    lab.spawn(Light("red", range=3), Transform(SPOT + Y))
    # A rival for the last place comes nearer, out of sight.
    lab.spawn(Light("blue", range=3), rival := Transform())
    reds = []
    for distance in np.linspace(13, 9, 41):
        rival.position = SPOT + (11 + distance) * Y
        reds.append(added(0)[0][RED])
    assert reds[0] > 0.1 and reds[-1] == 0
    assert np.abs(np.diff(reds)).max() < 0.2 * reds[0]


@pytest.mark.parametrize("wall", ["prop", "block"])
@pytest.mark.parametrize("way", [X, -X, Z, -Z], ids=["east", "west", "south", "north"])
def test_at_high_a_lamp_does_not_shine_through_a_wall(lab, wall, way):
    lab.set_quality("high")
    added = night_floor(lab)
    lab.spawn(Light(intensity=2), Transform(SPOT + 2 * Y))
    before = added(5 * way, -5 * way)
    middle, side = SPOT + 2.5 * way, np.cross(way, Y)
    if wall == "prop":
        lab.place(model(cube()), middle + 1.5 * Y, scale=np.abs(way + 3 * Y + 4 * side))
    else:
        corners = np.floor([middle - 1.5 * side, middle + 1.5 * side + 2 * Y]).astype(int)
        lab.fill(tuple(corners.min(axis=0)), tuple(corners.max(axis=0)), "stone")
    behind, opposite = added(5 * way, -5 * way)
    assert before[0].mean() > 0.02 and behind.mean() < 0.1 * before[0].mean()
    assert opposite == pytest.approx(before[1], rel=0.1)


def test_a_glowing_shade_does_not_put_out_the_lamp_inside_it(lab):
    lab.set_quality("high")
    added = night_floor(lab)
    lab.spawn(Light(), Transform(SPOT + 2 * Y))
    (bare,) = added(3 * X)
    lab.place(model(cube(), "black", lit=True, emissiveFactor=[0.3, 0.3, 0.3]), SPOT + 2 * Y)
    assert added(3 * X)[0] == pytest.approx(bare, rel=0.1)


def test_a_wall_built_at_another_quality_still_shades_the_lamp(lab):
    lab.set_quality("high")
    added = night_floor(lab)
    lab.spawn(Light(intensity=2), Transform(SPOT + 2 * Y))
    (bare,) = added(5 * X)
    lab.set_quality("low")
    lab.fill((10, GROUND, 6), (10, GROUND + 2, 9), "stone")
    lab.look()
    lab.set_quality("high")
    assert added(5 * X)[0].mean() < 0.1 * bare.mean()


def test_lights_and_glows_of_any_size_stay_finite(lab):
    added = night_floor(lab)
    lab.world.spawn(Light(range=1e-30), Transform(SPOT + Y))
    lab.world.spawn(Light("red", range=3e7, intensity=3e7), Transform(SPOT + Y))
    assert added(X)[0][0] > 0.5
    assert np.isfinite(np.float32(linear((1e300, 0, 0)))).all()


def test_a_models_light_may_claim_any_range():
    boundless = ModelLight("", "point", (1, 1, 1), 80, 1e12, 0, 1)
    assert light_from(boundless).range == 30_000_000
