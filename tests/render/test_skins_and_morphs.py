"""Every joint of a vertex moves it, and morph targets turn its tangent, in the picture, its shadow and to rays."""

import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import Builder
from render_fixtures import AIR, GROUND, lab_fixtures, paint, square, texture

from ecsworld import Physics
from ecsworld.components import Animation, Light, Transform

shared_game, lab = lab_fixtures(radius=1, size=(96, 72))
X, Y, Z = np.identity(3)


def bound(b, count, reach, **fields):
    """A shape on that many joints. The weakest alone is animated, by enough to move the shape by reach."""
    weights = np.zeros(-(-count // 4) * 4)
    weights[:count] = np.linspace(2, 1, count) / (1.5 * count)
    numbers = np.arange(len(weights)) % count
    bones = [b.node() for _ in range(count)]
    mesh = b.mesh(**fields)
    for n in range(len(weights) // 4):
        attributes = b.document.meshes[mesh].primitives[0].attributes
        setattr(attributes, f"JOINTS_{n}", b.accessor([numbers[4 * n : 4 * n + 4]] * 4, "u2"))
        setattr(attributes, f"WEIGHTS_{n}", b.accessor([weights[4 * n : 4 * n + 4]] * 4))
    b.node(mesh=mesh, skin=b.skin(bones))
    b.clip(bones[-1], "translation", [0, 1], [0 * reach, reach / weights[count - 1]])
    return b


def at_its_end():
    return Animation(0, loop=False, time=1)


@pytest.mark.parametrize("count", [4, 5, 8, 13, 256])
def test_the_weakest_joint_moves_the_picture_the_shadow_and_what_is_solid(lab, count):
    lab.set_quality("medium")
    b, spot = Builder(), np.array([8.0, GROUND, 8])
    prop = lab.place(bound(b, count, 3 * X, **square(size=2, facing="+y"), material=paint(b, "red")), spot + 3 * Y)
    views = [lab.look(spot + 6 * Y + 6 * Z, spot + Y)]
    lab.world.add(prop, at_its_end())
    views.append(lab.look())
    assert [[view.name_at(spot + 3 * Y + x * X) for x in (0, 2.2, 3.8)] for view in views] == [
        ["red", None, None],
        [None, "red", "red"],
    ]
    assert views[0].brightness(spot) < 0.7 * views[1].brightness(spot)
    assert views[1].brightness(spot + 3 * X) < 0.7 * views[0].brightness(spot + 3 * X)
    physics = lab.world.resource(Physics)
    hits = [physics.raycast(spot + 9 * Y + x * X, -Y, blocks=False) for x in (1.95, 2.05, 3.95, 4.05)]
    assert [hit is not None for hit in hits] == [False, True, True, False]


@pytest.mark.parametrize("tangents", [False, True])
def test_many_joints_go_with_morph_targets_and_beside_plain_props(lab, tangents):
    b = Builder()
    turning = {"TANGENT": b.accessor([Y] * 4)} if tangents else {}
    targets = [{"POSITION": b.accessor([way] * 4), **turning} for way in (-X, Y)]
    bound(b, 9, 2 * X, **square(size=0.5), TANGENT=[(1, 0, 0, 1)] * 4, targets=targets, material=paint(b, "red"))
    b.document.meshes[0].weights = [0.5, 1]
    b.show(**square(-2 * X), material=paint(b, "blue"))
    lab.place(b, AIR, at_its_end())
    picture = lab.look()
    assert [picture.name_at(AIR + place) for place in (1.5 * X + Y, Y - 0.5 * X, -2 * X)] == ["red", None, "blue"]


def ridged(tangent, change=None):
    """A square whose normal map leans 45 degrees towards its tangent. Its second morph target changes that."""
    b = Builder()
    leaning = gltf.NormalMaterialTexture(index=texture(b, [[(218, 128, 218)]]))
    targets = [] if change is None else [{"TANGENT": b.accessor([way] * 4)} for way in (X - Y, change)]
    material = paint(b, lit=True, normalTexture=leaning)
    b.show(**square(size=2), TANGENT=[(*tangent, 1)] * 4, targets=targets, material=material)
    if targets:
        b.clip(0, "weights", [0, 1], [0, 0, 0, 1])
    return b


def test_a_morphed_tangent_turns_the_normal_map(lab):
    lab.clock.hours = 0
    lab.spawn(Light(intensity=2), Transform(AIR + 3 * Y + Z))

    def shade(b, *components):
        prop = lab.place(b, AIR, *components)
        brightness = lab.look().brightness(AIR)
        lab.world.despawn(prop)
        return brightness

    away, aside, towards = (shade(ridged(way)) for way in (-Y, X, Y))
    assert towards > 2 * aside > 4 * away
    morphing = ridged(-Y, 2 * X + 2 * Y)
    assert shade(morphing, Animation(0, time=0.5)) == pytest.approx(aside, rel=0.03)
    assert shade(ridged(-Y, 2 * Y), at_its_end()) == pytest.approx(towards, rel=0.03)
    assert shade(morphing) == pytest.approx(away, rel=0.03)
