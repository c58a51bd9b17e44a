"""The GPU's copy of a crowd follows it, and only what has changed is sent."""

import numpy as np
import pytest
from render_fixtures import AIR, lab_fixtures

from ecsworld import Mesh, Vec3
from ecsworld.components import Material, Prop, Transform
from ecsworld.gpu.buffer import Buffer
from ecsworld.render.props import instances
from ecsworld.render.props.instances import InstanceTextures

shared_game, lab = lab_fixtures()
BEHIND = AIR + Vec3(0, 0, 20)


@pytest.fixture
def crowd(lab, monkeypatch):
    monkeypatch.setattr("ecsworld.gpu.row_texture._MAX_WRITES", 2)
    entities = lab.world.spawn_many(3000, Transform(BEHIND), Prop(Mesh.box(0.4)), Material("black", unlit=True))
    assert not lab.look().where("black").any()
    yield entities
    for entity in entities:
        lab.world.despawn(entity)


@pytest.mark.parametrize("staged", [False, True])
def test_a_few_that_move_or_grow_among_thousands_are_drawn_so(lab, crowd, staged, monkeypatch):
    for texture in vars(lab.world.resource(InstanceTextures)).values():
        monkeypatch.setattr(texture._writer, "_staging", Buffer() if staged else None)
    places = {crowd[at]: AIR + Vec3(x, 0, 0) for at, x in ((0, -2), (1500, 0), (2999, 2))}
    for entity, place in places.items():
        lab.world.get(entity, Transform).position = place
    picture = lab.next_frame()
    assert [picture.name_at(place) == "black" for place in (*places.values(), AIR + Vec3(2, 0.6, 0))] == [1, 1, 1, 0]
    with lab.world.columns(Transform) as (entities, (transform,)):
        transform.scale[entities == crowd[2999], 1] = 5
    assert lab.next_frame().name_at(AIR + Vec3(2, 0.6, 0)) == "black"


def test_a_still_crowd_is_not_uploaded_again_when_the_eye_moves(lab, crowd, monkeypatch):
    sent = []
    for texture in vars(lab.world.resource(InstanceTextures)).values():
        monkeypatch.setattr(texture._writer, "write", lambda _, offset, data: sent.append(len(data)))
    lab.aim(BEHIND + Vec3(0.3, 1, 5), BEHIND)
    assert lab.next_frame().name_at(BEHIND) == "black" and sent == []
    lab.world.get(crowd[1000], Transform).position.x += 1
    lab.next_frame()
    assert len(sent) == 1 and sent[0] <= 1 << instances.PAGE_SHIFT


def test_the_shadows_of_more_movers_than_are_listed_follow_them(lab, crowd):
    spot = np.array([8.5, 64, -8.5])
    bright = lab.look_down(spot, 6).brightness(spot)
    lab.set_quality("medium")
    lab.look()
    with lab.world.columns(Transform, Prop) as (_, (transform, _)):
        transform.position += (0, 1, 0)
        transform.position[-1], transform.scale[-1] = spot + np.array([0, 12, 0]), 8
    assert lab.next_frame().brightness(spot) < 0.7 * bright
