"""Day and night, the skybox, fog and water. Colours are compared only loosely, so that they are free to change."""

import numpy as np
import pytest
from PIL import Image
from render_fixtures import AIR, BLUE, GREEN, GROUND, RED, lab_fixtures, model, square, sun_at

from ecsworld import Time
from ecsworld.core.sky import Sky
from ecsworld.render.sky.atmosphere import atmosphere_at

shared_game, lab = lab_fixtures()
X, Y, Z = np.identity(3)
SPOT = np.array([8.0, GROUND, 8.0])
FACES = [(200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0), (0, 200, 200), (200, 0, 200)]
low_and_high = pytest.mark.parametrize("quality", ["low", "high"])


def towards(lab, direction, field_of_view=70):
    return lab.look(AIR, AIR + direction + 1e-4 * Z, field_of_view)


def use_skybox(lab):
    """Each face has its own colour, with a black mark in its top left quarter."""
    paths = tuple(lab.folder / f"{number}.png" for number in range(6))
    for path, color in zip(paths, FACES, strict=True):
        image = Image.new("RGB", (32, 32), color)
        image.paste((0, 0, 0), (4, 4, 12, 12))
        image.save(path)
    lab.world.resource(Sky).skybox = paths


def test_night_is_darker_than_day_but_not_black(lab):
    day = lab.look(SPOT + 2 * Y, SPOT + 2 * Y - Z).light
    lab.clock.hours = 0
    night = lab.look().light
    for part in (slice(0, 30), slice(-20, None)):
        assert 0.005 < night[part].mean() / day[part].mean() < 0.3


@pytest.mark.parametrize(("hours", "way"), [(6.1, X), (17.9, -X)])
def test_dawn_and_dusk_are_warm_on_the_suns_side(lab, hours, way):
    def warmth(direction):
        color = towards(lab, direction + 0.1 * Y + 0.3 * Z, 20).light.mean(axis=(0, 1))
        return color[RED] / color[BLUE]

    noon = warmth(way)
    lab.clock.hours = hours
    assert warmth(way) > max(1, 1.5 * noon, warmth(-way))


@pytest.mark.parametrize(("hours", "side"), [(8, 1), (15, 1), (22, -1)])
def test_the_sun_and_moon_are_where_the_clock_puts_them(lab, hours, side):
    lab.clock.hours, lab.clock.sun_tilt = hours, 30
    # Over several minutes, so that a cloud cannot hide it.
    pictures = []
    for lab.world.resource(Time).elapsed in (0, 100, 200, 300):
        pictures.append(towards(lab, side * sun_at(hours, 30), 30).light.sum(axis=-1))
    brightest = np.max(pictures, axis=0)
    rows, columns = (brightest > 0.93 * brightest.max()).nonzero()
    assert (rows.mean(), columns.mean()) == pytest.approx((47.5, 63.5), abs=5)


def test_stars_come_out_at_night(lab):
    def specks():
        light = towards(lab, Y + Z, 30).light.sum(axis=-1)
        around = np.max([np.roll(light, (y, x), (0, 1)) for y in (-2, 0, 2) for x in (-2, 0, 2) if x or y], axis=0)
        return (light > 2 * around).sum()

    assert specks() == 0
    lab.clock.hours = 0
    assert specks() > 5


def test_clouds_move_with_time(lab):
    first = towards(lab, Y + Z)
    assert not lab.look().difference(first).any()
    lab.world.resource(Time).elapsed = 30
    assert (lab.look().difference(first) > 10).mean() > 0.05


def test_the_clock_runs_at_the_length_of_the_day_and_wraps(lab):
    lab.clock.hours, lab.clock.day_length = 23, 1
    lab.game.tick(5)
    assert lab.clock.hours == pytest.approx(1)


@pytest.mark.parametrize("tilt", [0, 20, -60, 90])
def test_the_light_never_jumps_from_one_minute_to_the_next(tilt):
    day = [atmosphere_at(minute / 60, tilt) for minute in range(24 * 60 + 1)]
    lights = np.array([[*np.outer(air.key_direction, air.colors["key_color"]).flat] for air in day])
    colors = np.array([np.concatenate(list(air.colors.values())) for air in day])
    assert max(np.abs(np.diff(values, axis=0)).max() for values in (lights, colors)) < 0.25


def test_a_skybox_is_upright_unmirrored_and_seamless(lab):
    use_skybox(lab)
    # A skybox is left-handed: its front, +z, is straight ahead at the start, and its right is to the right of that.
    ways = [X, -X, Y, -Y, -Z, Z]
    for way, color in zip(ways, FACES, strict=True):
        if way[1] >= 0:
            picture = lab.look(AIR, AIR + way - 1e-4 * Z * way[1], 90)
            assert picture.pixels[48, 64] == pytest.approx(color, abs=25)
            rows, columns = (picture.pixels[:, 16:112].max(axis=-1) < 40).nonzero()
            assert (rows.mean(), columns.mean()) == pytest.approx((23.5, 23.5), abs=2), way


def test_a_skybox_dims_at_night(lab):
    use_skybox(lab)
    day = towards(lab, X).brightness(AIR + X)
    lab.clock.hours = 0
    assert lab.look().brightness(AIR + X) < 0.4 * day


@low_and_high
@pytest.mark.parametrize("sky", ["noon", "dusk", "night", "skybox"])
def test_a_prop_fades_into_the_very_sky_that_is_behind_it(lab, quality, sky):
    lab.set_quality(quality)
    lab.clock.hours = {"dusk": 17.9, "night": 0}.get(sky, 12)
    if sky == "skybox":
        use_skybox(lab)
    for facing, way in (("+x", -X), ("-z", Z)):
        clear, seen = towards(lab, way + 0.1 * Z), []
        for distance in (10, 26, 28.97):
            prop = lab.place(model(square(size=2, facing=facing), (0.7, 0, 0.7)), AIR + distance * way)
            seen.append(lab.look().difference(clear)[clear.pixel(AIR + distance * way)])
            lab.world.despawn(prop)
        assert seen[0] > seen[1] > 6 > seen[2]


def pool(lab, depth):
    lab.fill((2, GROUND - depth - 1, 2), (13, GROUND - 1, 13), "plaster")
    lab.fill((3, GROUND - depth, 3), (12, GROUND - 1, 12), "water")


@low_and_high
def test_water_is_seen_through_and_deeper_is_darker(lab, quality):
    lab.set_quality(quality)
    lab.clock.hours = 9.5
    found = []
    for depth in (1, 4, 10):
        pool(lab, depth)
        found.append(lab.look_down(SPOT, 3).at(SPOT, 8))
    shallow, middling, deep = (color.mean() for color in found)
    assert shallow > 1.1 * middling > 1.1**2 * deep
    assert found[-1].argmax() == BLUE


def test_water_ripples_and_mirrors_more_at_a_grazing_angle(lab):
    lab.clock.hours = 9.5
    pool(lab, 10)
    steep = lab.look_down(SPOT, 3).brightness(SPOT, 3)
    grazing = lab.look(SPOT + 0.5 * Y + 4 * Z, SPOT, 30)
    assert grazing.brightness(SPOT, 3) > 1.5 * steep
    lab.world.resource(Time).elapsed = 2
    assert (lab.look().difference(grazing)[48:] > 1).mean() > 0.2


@low_and_high
def test_under_water_things_turn_blue_with_distance(lab, quality):
    lab.set_quality(quality)
    pool(lab, 6)
    eye = SPOT - 3 * Y + 4.5 * Z
    near, far = eye - Z - 0.5 * X, eye - 9 * Z + X
    for place in (near, far):
        lab.place(model(square(size=0.6)), place)
    picture = lab.look(eye, eye - Z)
    assert picture.at(near)[RED] > 1.2 * picture.at(far)[RED]
    assert picture.at(far)[BLUE] > 2 * picture.at(near)[BLUE]
    assert picture.light.mean(axis=(0, 1)).argmax() in (GREEN, BLUE)
