"""Where the sun's shadows fall, how they look, and when their maps are drawn."""

from unittest import mock

import numpy as np
import pytest
from render_fixtures import GROUND, cube, lab_fixtures, model, square, sun_at

from ecsworld.components import Material, Primitive, Prop, Transform
from ecsworld.render.graphics import LEVELS
from ecsworld.render.shadows.casters import Casters
from ecsworld.render.shadows.sun_shadows import TURN_DELAY_FRAMES, SunShadows

shared_game, lab = lab_fixtures()
X, Y, Z = np.identity(3)
SPOT = np.array([8.5, GROUND, 8.5])
SHADED = 0.8
"""A place in shadow has less than this part of the light that it would have without."""
both_levels = pytest.mark.parametrize("quality", ["medium", "high"])


@pytest.fixture(autouse=True)
def pale_ground(lab):
    lab.set_quality("medium")
    lab.fill((0, GROUND - 1, 0), (15, GROUND - 1, 15), "stone_bricks")


class Shade:
    """The light in the lab's view, as a part of what there would be with no shadow maps."""

    def __init__(self, lab):
        self.picture = lab.look()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(SunShadows, "update", lambda *_: None)
            self.unshadowed = lab.look()
        self.map = (self.picture.light.sum(axis=-1) + 1e-4) / (self.unshadowed.light.sum(axis=-1) + 1e-4)

    def at(self, point):
        return self.map[self.picture.pixel(point)]


def shade_below(lab, spot=SPOT, height=4):
    lab.aim(spot + height * Y + 1e-4 * Z, spot)
    return Shade(lab)


def plate(size=2, *alpha, **material):
    return model(square(size=size, facing="+y"), "grey", *alpha, lit=True, **material)


def put_cube(lab, kind, middle):
    if kind == "prop":
        lab.place(model(cube(), "grey", lit=True), middle)
    else:
        lab.fill(*[tuple(np.floor(middle).astype(int))] * 2, "plaster")


def redraws(lab, act):
    with mock.patch.object(Casters, "draw", autospec=True, side_effect=Casters.draw) as draw:
        act()
        lab.game.tick()
        lab.game.tick()
    return draw.call_count


@both_levels
@pytest.mark.parametrize("kind", ["prop", "block"])
@pytest.mark.parametrize(("hours", "tilt"), [(12, 0), (9, 0), (14.5, 35)])
def test_a_shadow_falls_on_the_line_from_the_sun_through_a_caster_that_is_out_of_sight(lab, quality, kind, hours, tilt):
    lab.set_quality(quality)
    lab.clock.hours, lab.clock.sun_tilt = hours, tilt
    middle, sun = SPOT + 6.5 * Y, sun_at(hours, tilt)
    put_cube(lab, kind, middle)
    expected = middle - sun * 6.5 / sun[1]
    shade = shade_below(lab, expected)
    rows, columns = (shade.map < (1 + shade.at(expected)) / 2).nonzero()
    assert shade.at(expected) < SHADED
    assert (rows.mean(), columns.mean()) == pytest.approx((47.5, 63.5), abs=2)
    # A block is 17.1 pixels, and a unit cube's shadow has the area of its three lit faces' shadows.
    assert len(rows) / 17.1**2 == pytest.approx(np.abs(sun).sum() / sun[1], rel=0.2)


@pytest.mark.parametrize("kind", ["prop", "block"])
def test_a_prop_is_shaded_by_props_and_blocks(lab, kind):
    lab.place(plate(4), SPOT + Y)
    put_cube(lab, kind, SPOT + 8.5 * Y)
    shade = shade_below(lab, SPOT + Y)
    assert shade.at(SPOT + Y) < SHADED and shade.at(SPOT + Y + 1.5 * X) > 0.98


def test_the_moon_casts_shadows_from_the_other_side_of_the_sky(lab):
    lab.clock.hours = 21
    lab.place(plate(), SPOT + 6 * (X + Y))
    shade = shade_below(lab)
    assert shade.at(SPOT) < 0.9 and shade.at(SPOT + 2 * Z) > 0.98


@pytest.mark.parametrize("height", [170, 900])
def test_a_caster_far_overhead_still_casts(lab, height):
    lab.place(plate(3), SPOT + height * Y)
    assert shade_below(lab).at(SPOT) < SHADED


def test_a_shadow_shows_in_every_cascade_and_far_from_the_origin(lab):
    lab.set_quality("high")
    spot = SPOT + 1e7 * (X - Z)
    lab.clock.hours = 9
    lab.place(plate(5), spot + 10 * (X + Y))
    for height in (5, 11, 20, 30, 60, 80, 110):
        lab.aim(spot + height * Y + 1e-3 * Z, spot, np.degrees(2 * np.arctan(5 / height)))
        shade = Shade(lab)
        assert shade.at(spot) < SHADED and shade.at(spot + 4.5 * Z) > 0.97, height


@pytest.mark.parametrize("mode", ["MASK", "BLEND"])
def test_a_cut_out_prop_casts_by_its_alpha(lab, mode):
    lab.place(plate(4, image=[[(255, 255, 255, 255), (255, 255, 255, 0)]], alphaMode=mode), SPOT + 6 * Y)
    shade = shade_below(lab)
    assert shade.at(SPOT - X) < SHADED and shade.at(SPOT + X) > 0.98


def test_leaves_let_some_sun_through_and_stone_none(lab):
    def lit_part(block):
        lab.fill((7, GROUND + 5, 7), (9, GROUND + 5, 9), block)
        return shade_below(lab, height=2).map[18:78, 34:94]

    lab.set_quality("high")
    stone, leaves = lit_part("stone"), lit_part("oak_leaves")
    assert stone.max() < SHADED
    assert stone.mean() + 0.01 < leaves.mean() < 0.95


def test_a_shadow_comes_and_goes_with_its_caster(lab):
    prop = lab.place(plate(), SPOT + 6 * Y, material := Material())
    primitive = lab.world.get(lab.props.primitives(prop)[0], Primitive)
    changes = [
        (lab.world.get(prop, Prop), "cast_shadows", False, True),
        (primitive, "visible", False, True),
        (material, "opacity", 0.1, None),
        (lab.world.get(prop, Transform), "position", SPOT + 500 * X, SPOT + 6 * Y),
    ]
    for component, field, off, on in changes:
        setattr(component, field, off)
        assert shade_below(lab).at(SPOT) > 0.98, field
        setattr(component, field, on)
        assert shade_below(lab).at(SPOT) < SHADED, field
    lab.world.despawn(prop)
    assert shade_below(lab).at(SPOT) > 0.98


def test_the_penumbra_grows_with_the_casters_height(lab):
    lab.set_quality("high")
    lab.clock.hours = 9
    transform, widths = lab.world.get(lab.place(plate((2, 8))), Transform), []
    for height in (2, 7, 16):
        transform.position = SPOT + height * (X + Y) - 4 * Z
        across = shade_below(lab, height=2.5).map[:, 60:68].mean(axis=1)
        darkness = (1 - across) / (1 - across[:10].mean())
        widths.append(np.minimum(darkness, 1 - darkness).clip(0).sum())
    assert widths[1] > 1.5 * widths[0] and widths[2] > 1.5 * widths[1]


@both_levels
@pytest.mark.parametrize("kind", ["prop", "block"])
def test_a_cube_has_no_acne_and_no_gap_under_it_at_any_hour(lab, quality, kind):
    lab.set_quality(quality)
    lab.clock.sun_tilt = 20
    middle = SPOT + Y / 2
    put_cube(lab, kind, middle)
    for lab.clock.hours in (6.3, 7.5, 10, 12, 12.2, 15.5, 17.7):
        sun = sun_at(lab.clock.hours, 20)
        # From the sun, nothing that can be seen is in shadow.
        lab.aim(middle + 9 * sun, middle, 25)
        shade = Shade(lab)
        row, column = shade.picture.pixel(middle)
        outside = np.ones(shade.map.shape, bool)
        outside[: row + 26, column - 26 : column + 26] = False
        assert shade.map[outside].min() > 0.95, lab.clock.hours
        assert shade.map[row - 8 : row + 8, column - 8 : column + 8].min() > 0.95, lab.clock.hours

        away = -X * np.sign(sun[0]) if abs(sun[0]) > sun[2] else -Z
        foot = SPOT + away / 2
        lab.aim(foot + away + Y, foot, 40)
        shade = Shade(lab)
        touching, further = (1 - shade.at(foot + away * out) for out in (0.03, 0.18))
        assert further > 0.05 and touching > 0.7 * further, lab.clock.hours


@both_levels
def test_edges_stay_still_while_walking(lab, quality):
    lab.set_quality(quality)
    lab.clock.hours, lab.clock.sun_tilt = 10.3, 20
    lab.place(model(cube()), SPOT + 3 * sun_at(10.3, 20))
    first = lab.look_down(SPOT, 2)
    for step in ((1.013, 0, 0.31), (-0.57, 0, 0.871)):
        # Going far makes the maps follow, and the last step home is too short to move them again.
        lab.look_down(SPOT + 5 * np.array(step), 2)
        assert redraws(lab, lambda step=step: lab.look_down(SPOT + step, 2))
        assert lab.look_down(SPOT, 2).difference(first).max() <= 3


def test_a_slow_sun_waits_some_frames_for_its_shadows_and_a_quick_one_does_not(lab):
    lab.look_down(SPOT, 4)
    shadows = lab.world.resource(SunShadows)

    def redraws_over(frames, degrees):
        shadows.update(LEVELS["medium"], SPOT, sun_at(10, 0), np.zeros((0, 6)), immediate=True)
        light = sun_at(10 + degrees / 15, 0)
        with mock.patch.object(Casters, "draw", autospec=True, side_effect=Casters.draw) as draw:
            for _ in range(frames):
                shadows.update(LEVELS["medium"], SPOT, light, np.zeros((0, 6)), immediate=False)
        return draw.call_count

    assert redraws_over(TURN_DELAY_FRAMES - 1, 0.05) == 0
    assert redraws_over(TURN_DELAY_FRAMES, 0.05) == 1
    assert redraws_over(1, 0.5) == 1
    assert redraws_over(3 * TURN_DELAY_FRAMES, 0.5) == 3


@both_levels
def test_a_shadow_is_unbroken_where_one_cascade_gives_way_to_the_next(lab, quality):
    lab.set_quality(quality)
    lab.clock.hours, lab.clock.sun_tilt = 12, 0
    lab.world.get(lab.place(plate(1), SPOT + 9 * Y + 17 * X), Transform).scale = 40, 1, 10
    lab.aim(SPOT + 6 * Y, SPOT + 14 * X)
    shade = Shade(lab)
    depths = [shade.at(SPOT + x * X) for x in np.arange(7, 20, 0.25)]
    assert max(depths) < 0.7 and max(depths) - min(depths) < 0.04


def test_maps_are_redrawn_only_when_something_in_them_changes(lab):
    # Too small to keep out the sky's light, which would remesh the ground.
    near, far = (lab.world.get(lab.place(plate(0.5), SPOT + 3 * Y + x * X), Transform) for x in (0, 80))
    idle = lab.place(plate(), SPOT + 2 * Y)
    lab.world.get(idle, Prop).cast_shadows = False
    lab.look_down(SPOT, 4)
    cascades = len(LEVELS["medium"].cascades)
    assert redraws(lab, lambda: None) == 0
    assert redraws(lab, lambda: lab.aim(SPOT + 4 * Y, SPOT + 9 * X)) == 0
    assert redraws(lab, lambda: setattr(lab.world.get(idle, Transform), "scale", 2)) == 0
    assert redraws(lab, lambda: setattr(far, "scale", 2)) == 1
    assert redraws(lab, lambda: setattr(near, "scale", 2)) == cascades
    assert redraws(lab, lambda: setattr(lab.clock, "hours", 13)) == cascades
    assert redraws(lab, lambda: (lab.fill((8, GROUND, 8), (8, GROUND, 8), "stone"), lab.game.settle())) == cascades
    lab.set_quality("low")
    assert redraws(lab, lambda: setattr(near, "scale", 3)) == 0


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_no_sun_reaches_a_deep_cave_at_dusk(lab, quality):
    lab.set_quality(quality)
    lab.fill((1, 20, 4), (14, 24, 12), "air")
    lab.place(model(cube(size=2), (1, 1, 1), lit=True), (11, 21, 8))
    lab.clock.hours = 0
    midnight = lab.look((2, 23, 8), (14, 21, 8))
    for lab.clock.hours in (17, 17.8, 18.05):
        assert lab.look().difference(midnight).max() <= 2
