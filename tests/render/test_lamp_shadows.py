"""Walls stop point and spot lights, at every quality level, and the maps that do it are cached."""

from contextlib import contextmanager
from unittest import mock

import numpy as np
import pytest
from render_fixtures import FACING, GROUND, cube, joined, lab_fixtures, model, skinned, square

from ecsworld import Particles
from ecsworld.components import Avatar, Light, Material, Parent, Primitive, Transform
from ecsworld.maths import from_degrees
from ecsworld.render.graphics import LEVELS
from ecsworld.render.shadows.lamp_atlas import FACES, LampAtlas
from ecsworld.render.shadows.lamp_shadows import URGENT_FACES

shared_game, bare_lab = lab_fixtures(size=(96, 72), radius=1)
X, Y, Z = np.identity(3)
SPOT = np.array([8.0, GROUND, 8.0])
OUTSIDE = SPOT + 6 * X + 6 * Y + 7 * Z, SPOT
TURNED = from_degrees(0, 30, 0)
every_level = pytest.mark.parametrize("quality", list(LEVELS))


@pytest.fixture
def lab(bare_lab):
    bare_lab.clock.hours = 0
    bare_lab.fill((0, GROUND - 1, 0), (15, GROUND - 1, 15), "plaster")
    bare_lab.aim(at(0, 11, 1e-4), SPOT)
    return bare_lab


def at(*offset):
    return SPOT + offset


def shell(side=5, height=3):
    """Four walls and a roof, of no thickness, that face outwards."""
    walls = [square(np.cross(*FACING[way]) * side / 2 + Y * height / 2, (side, height), way) for way in FACING]
    return joined(*walls[:4], square(Y * height, side, "+y"))


def house_with(part):
    """Two walls, 2 to the west and the north, in one mesh with a cube."""
    walls = joined(square(-2 * X, 5, "+x"), square(-2 * Z, 5))
    whole = {name: np.concatenate([walls[name], part[name]]) for name in walls}
    return grey(whole | {"indices": np.concatenate([walls["indices"], part["indices"] + 8])})


def grey(shape, **material):
    return model(shape, "grey", lit=True, **material)


def wall(lab, x=2.0, *components):
    """Across the way east from SPOT."""
    return lab.place(grey(cube()), SPOT + x * X + 1.5 * Y, *components, scale=(0.1, 3, 8))


def lamp(lab, offset=2 * Y, **fields):
    lab.spawn(light := Light(**fields), transform := Transform(SPOT + offset))
    return light, transform


def on_and_off(lab, light):
    on, intensity, light.intensity = lab.look(), light.intensity, 0
    off, light.intensity = lab.look(), intensity
    return on, off


def leak(lab, light):
    """The most that the lamp adds to any pixel, in steps of 1/255."""
    on, off = on_and_off(lab, light)
    return on.difference(off).max()


def added(lab, light, *offsets):
    on, off = on_and_off(lab, light)
    return [on.brightness(SPOT + offset, 0) - off.brightness(SPOT + offset, 0) for offset in offsets]


@contextmanager
def drawn_faces():
    """A list with the number of faces of each map that is drawn."""
    counts, draw = [], LampAtlas.draw

    def count(atlas, layer, view, faces):
        counts.append(len(faces))
        draw(atlas, layer, view, faces)

    with mock.patch.object(LampAtlas, "draw", count):
        yield counts


def faces_after(lab, act):
    lab.game.settle()
    with drawn_faces() as counts:
        act()
        lab.game.tick()
        lab.game.settle()
    return sum(counts)


@every_level
@pytest.mark.parametrize("kind", ["blocks", "planes", "kit"])
def test_nothing_glows_outside_a_closed_room(lab, quality, kind):
    lab.set_quality(quality)
    if kind == "blocks":
        lab.room((6, GROUND, 6), (10, GROUND + 2, 10))
    elif kind == "planes":
        lab.place(grey(shell()), SPOT, rotation=TURNED)
    else:
        panel = lab.write(grey(cube()))
        for turn in range(30, 390, 90):
            side = lab.spawn(Transform(SPOT, from_degrees(0, turn, 0)))
            for along in range(-2, 3):
                lab.place(panel, (along, 1.5, 2.48), Parent(side), scale=(0.996, 3, 0.04))
        lab.place(panel, SPOT + 3 * Y, rotation=TURNED, scale=(5, 0.04, 5))
    light, _ = lamp(lab, (0.7, 1.6, 0.4), intensity=3)
    lab.aim(*OUTSIDE)
    assert leak(lab, light) <= 1


@every_level
def test_a_torch_beside_its_houses_wall_lights_the_room_evenly_and_not_the_far_side(lab, quality):
    lab.set_quality(quality)
    house = lab.place(grey(shell(), doubleSided=True), SPOT, rotation=TURNED)
    lab.spawn(light := Light(intensity=2), Transform((0.5, 1.5, 2.3)), Parent(house))
    lab.aim(*OUTSIDE)
    assert leak(lab, light) <= 1
    lab.aim(at(1, 1.5, 1), at(-2, 1, -2))
    on, off = on_and_off(lab, light)
    assert on.difference(off).min() > 10, "It has acne, or a dark seam."


@every_level
def test_light_comes_out_by_a_door_and_through_glass(lab, quality):
    lab.set_quality(quality)
    lab.room((6, GROUND, 6), (9, GROUND + 1, 9))
    lab.fill((10, GROUND, 8), (10, GROUND + 1, 8), "air")
    lab.fill((5, GROUND, 8), (5, GROUND + 1, 8), "red_glass")
    lab.place(model(cube(), "grey", 0.6, alphaMode="BLEND"), at(2.5, 1, 0.5), scale=(0.1, 2, 1))
    light, _ = lamp(lab, (0, 1.5, 0.5), intensity=2)
    door, window, beside = added(lab, light, (5, 0, 0.5), (-5, 0, 0.5), (5, 0, -2))
    assert door > 0.02 and window == pytest.approx(door, rel=0.15) and beside == 0


def test_each_of_32_lamps_stays_in_its_own_cell(lab):
    lab.set_quality("high")
    panel = lab.write(grey(cube()))
    for n in range(9):
        lab.place(panel, at(2 * n - 8, 0.5, 0), scale=(0.05, 1, 16))
        lab.place(panel, at(0, 0.5, 2 * n - 8), scale=(16, 1, 0.05))
    cells = {(2 * x - 7, 0, 2 * z - 7): (x + z) % 2 for x in range(8) for z in range(8)}
    dark = lab.look(at(0, 30, 1e-4), SPOT, 32)
    for cell in filter(cells.get, cells):
        lamp(lab, cell + 0.7 * Y, range=5, intensity=0.3)
    picture = lab.look()
    for cell, has_lamp in cells.items():
        more = picture.brightness(SPOT + cell, 0) - dark.brightness(SPOT + cell, 0)
        assert more > 0.1 if has_lamp else more < 0.01


def test_light_follows_a_wall_that_is_moved_or_hidden(lab):
    entity, (light, _) = wall(lab), lamp(lab)
    east, west = added(lab, light, 4 * X, -4 * X)
    assert east == 0 and west > 0.02
    lab.world.get(entity, Transform).position.x -= 4
    assert added(lab, light, 4 * X, -4 * X) == pytest.approx([west, 0], abs=0.02)
    for _, (primitive,) in lab.world.query(Primitive):
        primitive.visible = False
    assert added(lab, light, 4 * X, -4 * X) == pytest.approx([west, west], abs=0.02)


def test_a_wall_that_glows_still_stops_a_lamp(lab):
    wall(lab, 2, Material(emissive=(0.1, 0.1, 0.1)))
    east, west = added(lab, lamp(lab)[0], 4 * X, -4 * X)
    assert east == 0 and west > 0.02


@pytest.mark.parametrize(("quality", "casts"), [("low", False), ("medium", True), ("high", True)])
def test_small_props_and_characters_cast_only_into_fine_maps(lab, quality, casts):
    lab.set_quality(quality)
    light, _ = lamp(lab, Y)
    lab.place(grey(cube()), at(1, 0.75, 0), scale=0.5)
    lab.place(skinned(cube(), {}, "grey", lit=True), at(-1.5, 0.5, 0))
    *shaded, clear = added(lab, light, 4 * X, -4 * X, 4 * Z)
    assert clear > 0.02 and shaded == pytest.approx([0, 0] if casts else [clear] * 2, abs=0.15 * clear)


@pytest.mark.parametrize("fixture", ["housing", "statue", "part of a house", "glowing block", "lantern", "avatar"])
def test_a_lamp_shines_out_of_its_own_fixture(lab, fixture):
    lab.set_quality("medium")
    place = np.array([0.5, 1.5, 0.5])
    light, transform = lamp(lab, place)
    (bare,) = added(lab, light, 4 * X)
    if fixture == "housing":
        lab.place(grey(cube(size=1.2)), SPOT + place)
    elif fixture == "statue":
        lab.place(grey(cube(Y / 2)), SPOT + place, rotation=TURNED, scale=(1.2, 4, 1.2))
    elif fixture == "part of a house":
        lab.place(house_with(cube(size=0.4)), SPOT + place)
    elif fixture == "avatar":
        body = lab.place(grey(cube()), SPOT + place + X, Avatar())
        light.intensity = 0
        lab.spawn(light := Light(), Transform(-X), Parent(body))
    else:
        lab.fill(*[(8, GROUND + 1, 8)] * 2, "lamp" if fixture == "glowing block" else "lantern")
        transform.position -= (0.4, 0.2, 0)
    # A glowing block's own light leaves less room on the tone curve.
    assert (
        bare > 0.02 and added(lab, light, 4 * X)[0] > (0.4 if fixture in ("glowing block", "lantern") else 0.9) * bare
    )


def test_a_models_own_lamp_shines_past_the_small_parts_round_it(lab):
    b = house_with(cube(0.25 * X, 0.2))
    b.document.extensions = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 80}]}}
    b.node(extensions={"KHR_lights_punctual": {"light": 0}})
    lab.place(b, SPOT + Y)
    lab.game.settle()
    ((_, (light,)),) = lab.world.query(Light)
    past_part, past_wall = added(lab, light, 4 * X, -4 * X)
    assert past_part > 0.02 and past_wall == 0


@pytest.mark.parametrize("place", [(0, 0, 0), (3, 1, 0), (0, 3, 0), (3, 0, 3)], ids=["floor", "wall", "top", "corner"])
def test_a_lamp_on_a_blocks_very_face_lights_its_room_and_nothing_beyond(lab, place):
    lab.room((6, GROUND, 6), (10, GROUND + 2, 10))
    light, _ = lamp(lab, place, intensity=2)
    lab.aim(*OUTSIDE)
    assert leak(lab, light) <= 1
    lab.aim(SPOT + 1.5 * Y, at(-2, 1.5, 0))
    assert added(lab, light, (-2, 1.5, 0))[0] > 0.1


def test_a_wall_keeps_light_from_particles_and_water(lab):
    wall(lab)
    lab.fill((11, GROUND - 1, 6), (13, GROUND - 1, 9), "water")
    light, transform = lamp(lab, intensity=3)
    particles = lab.world.resource(Particles)
    particles.burst(at(3, 1, 0), 5, color="white", soft=True, size=0.6, speed=0, life=0.05)
    lab.game.tick()
    lab.aim(at(5, 1.5, 0), at(3, 0.5, 0), 50)
    assert leak(lab, light) <= 1
    transform.position.x += 4
    assert leak(lab, light) > 50


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_still_scene_redraws_no_map_while_the_eye_moves_and_lamps_flicker(lab, quality):
    lab.set_quality(quality)
    wall(lab)
    lights = [lamp(lab, (n - 10, 1, n % 3), range=3)[0] for n in range(20)]

    def wander():
        for step in range(6):
            lab.aim(at(4 * step - 10, 2, 3), SPOT + step * Z)
            lights[0].intensity, lights[1].color = step % 2, (1, step / 6, 0)
            lab.game.tick()

    assert faces_after(lab, wander) == 0


def test_only_the_faces_that_see_a_change_are_redrawn(lab):
    near, far = wall(lab, 3), wall(lab, 12)
    _, transform = lamp(lab, range=5)
    box = lab.place(grey(cube()), at(0, 2, 3))

    def move(entity):
        return lambda: lab.world.get(entity, Transform).position.__iadd__(0.1 * X)

    assert faces_after(lab, move(far)) == 0
    assert faces_after(lab, lambda: lab.world.add(near, Material("red"))) == 0
    assert faces_after(lab, move(box)) == 1
    assert faces_after(lab, lambda: lab.fill(*[(-9, GROUND, -9)] * 2, "stone")) == 0
    assert faces_after(lab, lambda: lab.fill(*[(9, GROUND, 9)] * 2, "stone")) > 0
    assert faces_after(lab, lambda: setattr(transform, "position", SPOT + Y)) == FACES


def test_many_new_or_moving_lamps_are_drawn_within_a_budget_and_never_leak(lab):
    lab.place(grey(shell()), SPOT)
    dark = lab.look(*OUTSIDE)
    transforms = [lamp(lab, (n / 8 - 1, 1, 0), intensity=1 + n)[1] for n in range(16)]
    for frame in range(8):
        with drawn_faces() as counts:
            for transform in transforms:
                transform.position.z += 0.05
            assert lab.next_frame().difference(dark).max() <= 1
        assert 0 < sum(counts) <= (URGENT_FACES if frame < 2 else LEVELS["low"].lamp_faces)


def test_a_lamp_that_jumps_out_of_a_room_is_there_in_the_next_frame(lab):
    wall(lab)
    _, transform = lamp(lab)
    before = lab.look()
    transform.position.x += 5
    after = lab.next_frame()
    assert after.brightness(SPOT + 5 * X) > 2 * before.brightness(SPOT + 5 * X)
    assert after.brightness(SPOT) < 0.5 * before.brightness(SPOT)
