"""Of two surfaces in one plane, one is seen whole: a prop on a block, and the smaller of two props or parts."""

import numpy as np
import pytest
from gltf_fixtures import Builder
from render_fixtures import AIR, FACING, GROUND, cube, joined, lab_fixtures, model, paint, square

from ecsworld import Mesh
from ecsworld.components import Material, Prop, Transform
from ecsworld.props.models.prepared import load_prepared
from ecsworld.render.props.prop_pass import PropPass
from ecsworld.render.props.queue import SolidProps

shared_game, lab = lab_fixtures(radius=3)

FLOOR = np.array([8.3, GROUND, 8.2])
VIEWS = [(0, 0, 0.3), (0.1, 0.2, 3), (2, -3, 1.6), (-5, -7, 0.6), (9, 20, 9), (-3, 4, 33)]
"""To the right, up and out from a surface."""
RED = [[(255, 0, 0, 255), (255, 0, 0, 255), (255, 0, 0, 254)]]


def red_pixels(lab, middle, facing="+y", views=VIEWS):
    right, up = np.array(FACING[facing])
    counts = []
    for view in views:
        eye = middle + np.array(view) @ (right, up, np.cross(right, up)) + 1e-3 * up
        light = lab.look(eye, middle, min(70, 300 / np.linalg.norm(view))).light
        counts.append(np.count_nonzero(light[..., 0] > 2 * light[..., 1:].max(axis=-1) + 0.05))
    assert min(counts) > 10
    return np.array(counts)


def assert_whole(lab, take_away, *where):
    """As much red is seen as when what it lies in has been taken away."""
    seen = red_pixels(lab, *where)
    take_away()
    assert seen / red_pixels(lab, *where) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("facing", ["+y", "-y", "+x", "-z"])
@pytest.mark.parametrize("kind", ["OPAQUE", "MASK", "BLEND", "sunk box"])
def test_a_prop_in_the_face_of_a_block_is_whole(lab, facing, kind):
    out, middle = np.cross(*FACING[facing]), np.add(AIR, (0, 20, 0))
    low, high = middle - 3 * (out >= 0), middle + 2 * (out <= 0) - (out > 0)
    cells = tuple(low.astype(int)), tuple(high.astype(int))
    lab.fill(*cells, "stone")
    flat = square(size=2, facing=facing)
    prop = lab.place(model(cube(-out, 2)) if kind == "sunk box" else model(flat, "red", 0.95, alphaMode=kind), middle)
    seen = red_pixels(lab, middle, facing)
    lab.fill(*cells, "air")
    lab.world.despawn(prop)
    lab.place(model(flat), middle)
    assert seen / red_pixels(lab, middle, facing) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("smallest_first", [True, False])
@pytest.mark.parametrize("thickness", [0, 0.03])
def test_the_smallest_of_a_pile_of_rugs_is_on_top(lab, smallest_first, thickness):
    rugs = {}
    for size in sorted([2, 2.2, 3, 4, 60], reverse=not smallest_first):
        mesh = Mesh.box((1, thickness, 1)) if thickness else Mesh.plane(size / 3)
        scale = (size, 1, size) if thickness else 3
        color = Material("#b00" if size == 2 else "#00b", unlit=True)
        rugs[size] = lab.spawn(Prop(mesh), Transform(FLOOR, scale=scale), color)

    def leave_the_top():
        for rug in rugs.values():
            lab.world.despawn(rug)
        lab.place(model(square((0, thickness / 2, 0), 2, "+y")), FLOOR)

    assert_whole(lab, leave_the_top, FLOOR)


def test_of_two_rugs_of_one_size_the_later_is_on_top(lab):
    below = lab.place(model(square(size=2, facing="+y"), "blue"), np.add(FLOOR, (0.7, 0, 0.4)))
    lab.place(model(square(size=2, facing="+y")), FLOOR)
    assert_whole(lab, lambda: lab.world.despawn(below), FLOOR)


def test_a_flat_prop_is_hidden_by_what_lies_just_over_it(lab):
    lab.place(model(square(size=2, facing="+y"), "blue"), FLOOR)
    lab.place(model(square(size=3, facing="+y")), np.add(FLOOR, (0, 0.01, 0)))
    for view in VIEWS:
        assert not lab.look(FLOOR + np.array(view)[[0, 2, 1]] + 1e-3, FLOOR, 20).where("blue").any()


@pytest.mark.parametrize("mode", ["OPAQUE", "MASK"])
def test_without_a_depth_pass_as_on_a_gpu_a_rug_is_whole_and_hides_what_is_below(lab, monkeypatch, mode):
    monkeypatch.setattr(lab.world.resource(PropPass), "_software", False)
    lab.place(model(square(size=2, facing="+y"), alphaMode=mode), FLOOR + np.array([0, 1, 0]))
    below = [
        lab.place(model(square(size=size, facing="+y"), "blue"), FLOOR + np.array([0, height, 0]))
        for size, height in ((3, 1), (1, 0.9))
    ]
    assert_whole(lab, lambda: [lab.world.despawn(rug) for rug in below], FLOOR + np.array([0, 1, 0]))


def sides(out, size):
    return [square(np.cross(*axes) * out, size, way) for way, axes in FACING.items()]


@pytest.mark.parametrize("decal_first", [True, False])
@pytest.mark.parametrize("mode", ["OPAQUE", "MASK", "BLEND"])
def test_decals_on_every_side_of_a_turned_box_are_whole(lab, decal_first, mode):
    def crate(size):
        b, stickers = Builder(), joined(*sides(2, 1.5))
        parts = [(cube(size=size), paint(b, "blue")), (stickers, paint(b, (1, 1, 1), image=RED, alphaMode=mode))]
        for shape, material in parts[:: -1 if decal_first else 1]:
            b.node(mesh=b.mesh(**shape, material=material), rotation=[0.1, 0.3, 0.1, 0.89**0.5])
        return lab.place(b)

    flush = crate(4)
    assert_whole(lab, lambda: (lab.world.despawn(flush), crate(3.99)), AIR, "+z", VIEWS[2:])


@pytest.mark.parametrize("inner_boxes", [0, 30])
def test_a_decal_within_one_mesh_is_whole(lab, inner_boxes):
    def crate(size):
        walls = [side for n in range(1 + inner_boxes) for side in sides(size / 2 - n / 20, size - n / 10)]
        shape = joined(*walls, *sides(2, 1.5))
        mesh = Mesh(shape["POSITION"], shape["indices"], colors=[(0, 0, 0.7)] * 4 * len(walls) + [(0.7, 0, 0)] * 24)
        return lab.spawn(Prop(mesh), Transform(AIR), Material(unlit=True))

    flush = crate(4)
    assert_whole(lab, lambda: (lab.world.despawn(flush), crate(3.99)), AIR, "+z", VIEWS[2:])


def test_a_decal_is_found_among_many_triangles(lab):
    b, random = Builder(), np.random.default_rng(0)
    middles = random.uniform(-20, 20, (150, 3))
    b.node(
        mesh=b.mesh(
            **joined(*(square(np.cross(*axes) + middle, 2, way) for middle in middles for way, axes in FACING.items()))
        )
    )
    for number, (way, axes) in enumerate(FACING.items()):
        for out in (1, 1.01):
            b.node(mesh=b.mesh(**square(np.cross(*axes) * out + middles[number], 0.5, way)))
    assert load_prepared(lab.write(b)).decals == set(range(1, 13, 2))


def test_boxes_that_only_touch_have_no_decals(lab):
    b = Builder()
    for x in range(3):
        b.node(mesh=b.mesh(**cube((x, 0, 0)), material=paint(b)))
    assert load_prepared(lab.write(b)).decals == set()


def test_a_crowd_of_flat_props_of_many_sizes_is_still_drawn_together(lab):
    meshes = Mesh.plane(1), Mesh.plane(1.001)
    for number in range(200):
        lab.spawn(Prop(meshes[number % 2]), Transform(FLOOR, scale=1.01**number))
    lab.look_down(FLOOR, 9)
    assert 2 <= len(list(lab.world.resource(SolidProps).runs())) <= 14


@pytest.mark.parametrize("quality", ["medium", "high"])
@pytest.mark.parametrize("hours", [7, 12])
def test_a_rug_is_not_shadowed_by_itself_or_the_ground(lab, quality, hours):
    lab.set_quality(quality)
    lab.clock.hours = hours
    rugs = [lab.spawn(Prop(Mesh.plane(size)), Transform(FLOOR), Material("grey")) for size in (20, 30)]
    lying = lab.look_down(FLOOR, 4)
    lab.world.despawn(rugs[1])
    lab.world.get(rugs[0], Transform).position.y += 0.5
    lab.world.get(rugs[0], Prop).cast_shadows = False
    assert lying.difference(lab.look_down(np.add(FLOOR, (0, 0.5, 0)), 4)).max() <= 3
