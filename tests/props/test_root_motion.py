"""A body's clip plays in place."""

import numpy as np
import pytest
from collision_fixtures import box
from gltf_fixtures import CORPUS, Builder, needs_corpus
from render_fixtures import lab_fixtures
from rigs import bind, clip, moved_by, turn

from ecsworld.components import Animation, Body, Parent, Prop, Transform, Wander
from ecsworld.maths import from_degrees

shared_game, lab = lab_fixtures(radius=1, size=(32, 18), draw=False)
FIGURE = np.array(box((-0.3, 0, -0.3), (0.3, 1.8, 0.3)))
SPOT = np.array([6.0, 64, 6])
TIMES = [0, 0.1, 0.2]
STRIDE = np.array([(0, 0, 0), (0.1, 0.2, 0.75), (0, 0, 1.5)])
"""It sways along x and bobs as it goes along z."""
IN_PLACE = np.outer(1 - np.abs(np.arange(1, 15) % 12 - 6) / 6, (0.1, 0.2, 0))


def walker(kind="bone", keys=STRIDE, interpolation="LINEAR"):
    b = moved_by(kind, FIGURE)
    clip(b, "Walk", (0, "translation", TIMES, keys, interpolation))
    return b


def track(lab, prop, name="mover", ticks=14, each_tick=lambda: None, root=None):
    """Where a node is after each tick, from the prop or from root."""
    node, places = lab.props.node(prop, name), []
    lab.game.settle()
    for _ in range(ticks):
        each_tick()
        lab.game.tick()
        here, there = (np.array(lab.world.get(each, Transform).world_matrix)[:3, 3] for each in (node, root or prop))
        places.append(here - there)
    return np.array(places)


@pytest.mark.parametrize("kind", ["bone", "node"])
@pytest.mark.parametrize("start", [0, -0.75, 3])
def test_the_travel_goes_and_the_bob_and_sway_stay(lab, kind, start):
    prop = lab.place(walker(kind, STRIDE + np.array([0, 0, start])), SPOT, Body(), Animation("Walk"))
    assert track(lab, prop) == pytest.approx(IN_PLACE, abs=1e-5)


@pytest.mark.parametrize("interpolation", ["STEP", "LINEAR"])
def test_uneven_travel_goes_too(lab, interpolation):
    prop = lab.place(walker(keys=[(0, 0, 0), (0, 0, 0.1), (0, 0, 1.5)], interpolation=interpolation), SPOT, Body())
    lab.world.add(prop, Animation("Walk", speed=-1))
    assert np.abs(track(lab, prop)).max() < 1e-5


def test_a_loop_up_a_stair_does_not_jump_down(lab):
    prop = lab.place(walker(keys=STRIDE + np.outer([0, 0.2, 0.4], (0, 1, 0))), SPOT, Body(), Animation("Walk"))
    assert track(lab, prop) == pytest.approx(IN_PLACE, abs=1e-5)


def test_hips_under_an_armature_that_is_turned_and_scaled(lab):
    b = moved_by("bone", FIGURE * 100)
    b.node(children=[0], rotation=turn("x", 90), scale=[0.01] * 3)
    clip(b, "Walk", (0, "translation", TIMES, STRIDE[:, [0, 2, 1]] * (100, 100, -100)))
    assert track(lab, lab.place(b, SPOT, Body(), Animation("Walk"))) == pytest.approx(IN_PLACE, abs=1e-5)


def test_a_model_that_its_transform_stands_up_on_a_parents_body(lab):
    root = lab.spawn(Transform(SPOT), Body())
    path = lab.write(walker(keys=STRIDE[:, [0, 2, 1]] * (1, -1, 1)))
    prop = lab.spawn(Prop(path), Transform(rotation=from_degrees(-90, 0, 0)), Parent(root), Animation("Walk"))
    assert track(lab, prop) == pytest.approx(IN_PLACE, abs=1e-5)


@pytest.mark.parametrize("how", ["assigned", "in place", "columns"])
def test_a_body_that_is_turned_over_in_the_middle_of_a_clip(lab, how):
    # It travels along its own y, which counts as a climb until it is turned.
    prop = lab.place(walker(keys=STRIDE[:, [0, 2, 1]] * (0, 1, 0)), SPOT, Body(), Animation("Walk", fade=0))
    assert track(lab, prop, ticks=6)[-1] == pytest.approx((0, 0.75, 0))
    turned, transform = from_degrees(-90, 0, 0), lab.world.get(prop, Transform)
    if how == "assigned":
        transform.rotation = turned
    elif how == "in place":
        transform.rotation.w, transform.rotation.x = turned.w, turned.x
    else:
        with lab.world.columns(Transform, Animation) as (_, (transforms, _)):
            transforms.rotation[:] = tuple(turned)
    assert np.abs(track(lab, prop)).max() < 1e-5


def test_a_root_and_hips_that_share_the_travel_and_a_foot_that_hangs_from_neither(lab):
    b = Builder()
    hips, foot = b.node(name="hips"), b.node(name="foot")
    root = b.node(children=[hips])
    bind(b, {hips: FIGURE, foot: FIGURE[:2]})
    ahead = STRIDE * (0, 0, 1)
    steps = (root, ahead / 3), (hips, STRIDE - ahead / 3), (foot, [(0, 0, 0), (0, 0, 1.25), (0, 0, 1.5)])
    clip(b, "Walk", *((node, "translation", TIMES, keys) for node, keys in steps))
    path = lab.write(b)
    for name, expected in (("hips", IN_PLACE), ("foot", np.outer(IN_PLACE[:, 0] * 5, (0, 0, 1)))):
        found = track(lab, lab.place(path, SPOT + 3 * (name == "foot"), Body(), Animation("Walk")), name)
        assert found == pytest.approx(expected, abs=1e-5)


def test_a_wanderer_never_leaves_its_body(lab):
    prop = lab.place(walker(), SPOT, Wander(rests=()))
    assert np.linalg.norm(track(lab, prop, ticks=30), axis=1).max() == pytest.approx(np.hypot(0.1, 0.2))


@pytest.mark.parametrize("by", ["velocity", "position"])
def test_a_clip_played_once_is_held_while_the_body_walks(lab, by):
    prop = lab.place(walker(), SPOT, body := Body(), Animation("Walk", loop=False, fade=0))
    transform = lab.world.get(prop, Transform)

    def step():
        (body.velocity if by == "velocity" else transform.position).z += 0.01

    assert np.abs(track(lab, prop, each_tick=step)[:, 2]).max() < 1e-5


def test_but_a_body_that_stands_falls_where_its_clip_says_and_stays_there(lab):
    prop = lab.place(walker(), SPOT, body := Body(), Animation("Walk", loop=False))
    assert track(lab, prop)[-1] == pytest.approx((0, 0, 1.5))
    body.velocity.x = 1
    assert track(lab, prop)[-1] == pytest.approx((0, 0, 1.5))


def test_a_prop_moves_as_its_clip_says_whenever_it_has_no_body(lab):
    prop = lab.place(walker(), SPOT, Animation("Walk", fade=0))
    assert track(lab, prop, ticks=6)[-1] == pytest.approx(STRIDE[1])
    lab.world.add(prop, Body())
    assert track(lab, prop, ticks=12)[-1] == pytest.approx((0.1, 0.2, 0))
    lab.world.remove(prop, Body)
    assert track(lab, prop, ticks=12)[-1] == pytest.approx(STRIDE[1])


@pytest.mark.parametrize("keys", [STRIDE, [(0, 0, 0), (0, 0, 1), (0, 0, 0.1)]], ids=["hatch", "to and fro"])
def test_a_small_part_or_a_return_trip_is_not_travel(lab, keys):
    b = moved_by("node", FIGURE[:2], FIGURE) if keys is STRIDE else moved_by("node", FIGURE)
    b.clip(0, "translation", TIMES, keys)
    assert track(lab, lab.place(b, SPOT, Body(), Animation(0)), ticks=6)[-1] == pytest.approx(keys[1])


@needs_corpus
def test_the_knight_dodges_on_the_spot_and_walks_as_he_did(lab):
    def hips(name, *body):
        prop = lab.place(CORPUS / "kaykit-knight" / "Knight.glb", SPOT + 200 * np.array([1, 0, 0]), *body)
        lab.world.add(prop, Animation(name, speed=2))
        return track(lab, prop, "hips")

    assert np.ptp(hips("Dodge_Left")[:, 0]) > 0.5 and np.ptp(hips("Dodge_Left", Body())[:, 0]) < 0.05
    assert hips("Walking_A", Body()) == pytest.approx(hips("Walking_A"))
