"""The order of blended things. Unlit props make the right colour a matter of arithmetic."""

import itertools

import numpy as np
import pytest
from gltf_fixtures import Builder
from render_fixtures import AIR, COLORS, GROUND, cube, joined, lab_fixtures, model, paint, skinned, square

from ecsworld import Time
from ecsworld.components import Material, Transform
from ecsworld.maths import from_degrees
from ecsworld.render.constants import MAX_SORTED_PRIMITIVES
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT

shared_game, lab = lab_fixtures(size=(96, 72))
X, Y, Z = np.identity(3)
SPOT = np.array([8.5, GROUND, 8.5])
WHITE = (1, 1, 1)
SHEER = {"alphaMode": "BLEND", "doubleSided": True}


def over(*layers, alpha=0.5):
    """The colour of layers, nearest first, on black."""
    return sum(np.array(COLORS[name]) * alpha * (1 - alpha) ** n for n, name in enumerate(layers))


def pane(color, size=2, facing="+z", alpha=0.5):
    return model(square(size=size, facing=facing), color, alpha, **SHEER)


def backdrops(lab, middle=AIR, distance=6):
    for side in (1, -1):
        lab.place(model(square(size=9, facing="-z" if side > 0 else "+z"), "black"), middle + side * distance * Z)


def from_both_sides(lab, middle=AIR, distance=4):
    return [lab.look(middle + side * distance * Z, middle).at(middle) for side in (1, -1)]


def layers(*colors):
    """Squares in one primitive, 0.5 apart from north to south."""
    return [square((n - 1) * 0.5 * Z, 2) | {"COLOR_0": np.array([COLORS[c]] * 4)} for n, c in enumerate(colors)]


def share(lab, prop, point):
    """How much of a change in a prop's colour reaches the eye."""
    found = []
    for red in (0.7354, 0):
        lab.world.add(prop, Material(color=(red, 0, 0)))
        found.append(lab.look().at(point, 1)[0])
    return (found[0] - found[1]) / 0.5


@pytest.mark.parametrize("quality", ["low", "high"])
def test_stacked_props_blend_from_far_to_near_from_either_side(lab, quality):
    lab.set_quality(quality)
    backdrops(lab)
    for z, color in ((0, "green"), (1, "red"), (-1, "blue")):
        lab.place(pane(color), AIR + z * Z)
    south, north = from_both_sides(lab)
    assert south == pytest.approx(over("red", "green", "blue"), abs=0.01)
    assert north == pytest.approx(over("blue", "green", "red"), abs=0.01)


def test_primitives_sort_by_where_they_are_not_by_their_nodes_origin(lab):
    backdrops(lab)
    b = Builder()
    for color, z in (("red", 1), ("blue", -1)):
        b.node(mesh=b.mesh(**square(3 * z * Z, 2), material=paint(b, color, 0.5, **SHEER)), translation=[0, 0, -2 * z])
    lab.place(b)
    assert np.array(from_both_sides(lab)) == pytest.approx(
        np.array([over("red", "blue"), over("blue", "red")]), abs=0.01
    )


@pytest.mark.parametrize("order", list(itertools.permutations(range(3)))[::2])
def test_triangles_in_one_primitive_blend_in_order_from_either_side(lab, order):
    backdrops(lab)
    squares = layers("blue", "green", "red")
    prop = lab.place(model(joined(*(squares[n] for n in order)), WHITE, 0.5, **SHEER))
    south, north = from_both_sides(lab)
    assert south == pytest.approx(over("red", "green", "blue"), abs=0.01)
    assert north == pytest.approx(over("blue", "green", "red"), abs=0.01)
    lab.world.get(prop, Transform).rotation = from_degrees(0, 180, 0)
    assert lab.next_frame().at(AIR) == pytest.approx(south, abs=0.01)


def test_two_placements_of_one_primitive_each_have_their_own_order(lab):
    backdrops(lab)
    path = lab.write(model(joined(*layers("blue", "green", "red")), WHITE, 0.5, **SHEER))
    lab.place(path, AIR + 1.1 * Y)
    lab.place(path, AIR - 1.1 * Y, rotation=from_degrees(0, 180, 0))
    picture = lab.look(AIR + 5 * Z, AIR)
    assert picture.at(AIR + 0.7 * Y) == pytest.approx(over("red", "green", "blue"), abs=0.01)
    assert picture.at(AIR - 0.7 * Y) == pytest.approx(over("blue", "green", "red"), abs=0.01)


def test_close_layers_of_unlike_sizes_blend_in_order_at_a_slant(lab):
    """A label behind a window: the middles of the window's triangles say little about which is in front."""
    backdrops(lab)
    window, label = square(size=4), square(-0.2 * Z + X, 0.8)
    colored = [shape | {"COLOR_0": np.array([COLORS[c]] * 4)} for shape, c in ((window, "red"), (label, "blue"))]
    lab.place(model(joined(*colored), WHITE, 0.5, **SHEER))
    for x, y, side in itertools.product((-1.5, 0, 2), (-0.2, 0.2), (1, -1)):
        point = AIR - 0.2 * Z + X + y * Y
        expected = over(*("red", "blue")[::side])
        assert lab.look(point + 3 * side * Z + x * X, point).at(point) == pytest.approx(expected, abs=0.01)


def test_many_small_triangles_blend_in_order_from_either_side(lab):
    backdrops(lab)
    colors = ["red", "green", "green", "blue", "blue"] * 10
    squares = [square(-0.04 * n * Z) | {"COLOR_0": np.array([COLORS[c]] * 4)} for n, c in enumerate(colors)]
    lab.place(model(joined(*(squares[n] for n in np.random.default_rng(2).permutation(50))), WHITE, 0.4, **SHEER))
    south, north = from_both_sides(lab)
    assert south == pytest.approx(over(*colors, alpha=0.4), abs=0.015)
    assert north == pytest.approx(over(*colors[::-1], alpha=0.4), abs=0.015)


def test_a_vessel_covers_what_is_in_it_from_either_side(lab):
    backdrops(lab)
    lab.place(model(cube(size=3), "red", 0.5, alphaMode="BLEND"))
    lab.place(pane("blue", 1), AIR + 0.5 * Z)
    for color in from_both_sides(lab):
        assert color == pytest.approx(over("red", "blue"), abs=0.01)


def test_triangles_are_ordered_as_the_skin_places_them(lab):
    backdrops(lab)
    b = skinned(joined(*layers("blue", "green", "red")), {"rotation": [0, 1, 0, 0]}, WHITE, alpha=0.5, **SHEER)
    prop = lab.place(b)
    assert lab.look().at(AIR) == pytest.approx(over("blue", "green", "red"), abs=0.01)
    lab.world.get(lab.props.node(prop, "joint"), Transform).rotation = from_degrees(0, 0, 0)
    assert lab.next_frame().at(AIR) == pytest.approx(over("red", "green", "blue"), abs=0.01)


def test_a_crowd_of_blended_props_is_still_in_order(lab):
    backdrops(lab)
    colors = ["red", "green", "green", "blue"] * (MAX_SORTED_PRIMITIVES // 2)
    paths = {color: lab.write(pane(color, alpha=0.06)) for color in set(colors)}
    for n in np.random.default_rng(1).permutation(len(colors)):
        lab.place(paths[colors[n]], AIR - 0.05 * n * Z)
    assert lab.look().at(AIR) == pytest.approx(over(*colors, alpha=0.06), abs=0.015)


def test_the_solid_parts_of_crossed_leaves_hide_each_other(lab):
    for color, turn in (("red", 45), ("green", -45)):
        leaf = model(square(size=3), color, image=[[(255, 255, 255, 255)], [(255, 255, 255, 100)]], **SHEER)
        lab.place(leaf, rotation=from_degrees(0, turn, 0))
    picture = lab.look()
    assert [picture.name_at(AIR + 0.7 * Y + x * X) for x in (-0.5, 0.5)] == ["red", "green"]


def test_a_solid_thing_hides_a_blended_one(lab):
    sheer = lab.place(pane("blue", 4), AIR - Z)
    lab.place(model(), AIR - X)
    lab.fill(*[(8, 100, 8)] * 2, "stone")
    with_pane = lab.look()
    lab.world.despawn(sheer)
    assert with_pane.name_at(AIR - X) == "red"
    assert with_pane.at(AIR + Z + (X + Y) / 2) == pytest.approx(lab.look().at(AIR + Z + (X + Y) / 2))


@pytest.mark.parametrize(("glass_z", "pane_z"), [(8, 7.5), (8, 9.5), (15, 16.5), (16, 15.5), (8, 9.1)])
def test_stained_glass_dims_a_blended_prop_only_from_its_own_side(lab, glass_z, pane_z):
    middle = np.array([8.5, 100.5, pane_z])
    backdrops(lab, middle)
    lab.fill((7, 99, glass_z), (9, 101, glass_z), "blue_glass")
    prop, side = lab.place(pane("red"), middle), np.sign(pane_z - glass_z)
    lab.aim(middle + 4 * side * Z, middle)
    assert share(lab, prop, middle) == pytest.approx(0.5, abs=0.02)
    lab.aim(middle - 4 * side * Z, middle)
    assert 0.03 < share(lab, prop, middle) < 0.42


def test_a_blended_prop_between_two_panes_is_dimmed_by_one_of_them(lab):
    middle = np.array([8.5, 100.5, 8.5])
    backdrops(lab, middle)
    lab.fill((7, 99, 10), (9, 101, 10), "blue_glass")
    prop = lab.place(pane("red"), middle)
    lab.aim(middle + 5 * Z, middle)
    one = share(lab, prop, middle)
    lab.fill((7, 99, 6), (9, 101, 6), "blue_glass")
    for side in (1, -1):
        lab.aim(middle + 5 * side * Z, middle)
        assert share(lab, prop, middle) == pytest.approx(one, abs=0.02)


@pytest.mark.parametrize("glass", [False, True], ids=["open water", "glass in the sub-chunk"])
@pytest.mark.parametrize("surface", [GROUND, GROUND - 4])
@pytest.mark.parametrize("eye_side", [1, -1], ids=["from above", "from below"])
def test_water_covers_only_the_far_half_of_a_prop_that_crosses_it(lab, eye_side, surface, glass):
    """The prop is blended at one half, so it should show half as much as a solid one does."""
    lab.clock.hours = 9.5
    lab.fill((1, surface, 1), (14, GROUND, 14), "air")
    lab.fill((1, surface - 6, 1), (14, surface - 1, 14), "water")
    if glass:
        lab.fill(*[(2, surface - 3, 2)] * 2, "red_glass")
    middle = np.array([8.5, surface, 8.5])
    solid = lab.place(model(square(size=3)), middle)
    lab.aim(middle + 3.5 * eye_side * Y + 3 * Z, middle)
    points = middle + eye_side * Y, middle - eye_side * Y
    near, far = (share(lab, solid, point) for point in points)
    lab.world.despawn(solid)
    prop = lab.place(pane("red", 3), middle)
    assert far < 0.85 * near
    assert [share(lab, prop, point) for point in points] == pytest.approx([near / 2, far / 2], abs=0.025)


@pytest.mark.parametrize("height", [-2, -0.5, 0.5, 2])
def test_a_flat_prop_is_over_or_under_the_water_as_its_height_says(lab, height):
    lab.clock.hours = 9.5
    lab.fill((1, GROUND - 5, 1), (14, GROUND - 1, 14), "water")
    middle = SPOT + height * Y
    prop = lab.place(pane("red", facing="+y"), middle)
    lab.aim(SPOT + 5 * Y + 2 * Z, middle)
    found = share(lab, prop, middle)
    assert found == pytest.approx(0.5, abs=0.02) if height > 0 else 0.02 < found < 0.4


def test_clouds_lie_over_a_blended_prop_below_them_and_under_one_above(lab):
    eye = np.array([8, CLOUD_HEIGHT + 60, 8])
    prop = lab.place(pane("red", 30, "+y"))
    lab.aim(eye, eye - Y - 1e-4 * Z, 5)
    # The wind is left to bring a cloud, which shows against the green ground.
    whiteness, time = {}, lab.world.resource(Time)
    for time.elapsed in range(0, 800, 25):
        whiteness[time.elapsed] = lab.look().at(eye - Y)[2]
    time.elapsed = max(whiteness, key=whiteness.get)
    found = []
    for drop in (30, 90):
        lab.world.get(prop, Transform).position = eye - drop * Y
        found.append(share(lab, prop, eye - drop * Y))
    assert found[1] < 0.8 * found[0]
    assert found[0] == pytest.approx(0.5, abs=0.04)
