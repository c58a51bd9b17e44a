"""Saving a scene's files changes the running game."""

import os
from dataclasses import dataclass

import pytest
from gltf_fixtures import solid
from live_scenes import BLUE, GREEN, Live, box, prop
from support import middle, tap

from ecsworld.components import Collider, Light, Material, Name, Parent, Primitive, Prop, Transform
from ecsworld.core.daytime import Daytime
from ecsworld.gpu import gl
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props.assets import Models
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.render.props.instances import Batches

AHEAD = prop("a", position=[0.5, -2.5], scale=2)


@dataclass
class Counter:
    step: int = 1
    count: int = 0


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def seen(live):
    return "rgb"[middle(live.game.screenshot(), 1).argmax()]


def entities(live):
    return [entity for entity, _ in live.world.query(Prop)]


def census(world):
    objects = [sum(map(exists, range(1, 600))) for exists in (gl.glIsBuffer, gl.glIsTexture, gl.glIsVertexArray)]
    tables = [len(world.resource(kind)) for kind in (Transforms, PrimitiveTable, GpuModels)]
    models = world.resource(Models)
    return objects, tables, len(models.assets), len(world.resource(Batches)), len(world.query(Primitive))


@pytest.mark.draws
def test_only_what_changed_changes(live):
    a, b = prop("a", position=[3, 4], **{"components.Counter": "{ step = 1 }"}), prop("b", position=[5, 6])
    live.open(a + b + prop("gone", position=[8, 8]), plugins=[lambda app: app.add_component(Counter)])
    before, parts = entities(live), live.world.query(Primitive)
    gpu = dict(live.world.resource(GpuModels))
    live.world.get(before[0], Counter).count = 7
    live.world.get(before[0], Transform).scale = 3
    a = a.replace("[3, 4]", "[1, 2]").replace("step = 1", "step = 5")
    live.save(prop("new") + b + a + 'material.color = "red"\ncollider = "none"')
    assert [live.find(name) for name in "ab"] == before[:2] and not live.world.alive(before[2])
    assert live.world.query(Primitive)[:2] == parts[:2] and live.world.resource(GpuModels) == gpu
    assert live.place("a") == (1, 64, 2) and live.world.get(before[0], Transform).scale.x == 3
    assert live.world.get(before[0], Counter) == Counter(5, 7)
    assert live.world.get(before[0], Collider).shape == "none"
    live.save(prop("new") + b + prop("a", position=[1, 2], height=4))
    assert [live.world.try_get(before[0], kind) for kind in (Counter, Material, Collider)] == [None] * 3
    assert live.world.get(before[0], Transform).scale.y == 4


def test_unnamed_and_renamed_props_keep_their_entities(live):
    live.open(prop(position=[1, 1]) + prop(position=[2, 2]) + prop(position=[3, 3]) + prop("old", position=[4, 4]))
    _, second, third, named = entities(live)
    live.save(prop(position=[3, 3], rotation=9) + prop(position=[2, 2]) + prop("new", position=[4, 4]))
    assert entities(live) == [second, third, named]
    assert live.world.get(named, Name).value == "new"


def test_children_outlive_a_parent_that_they_leave_and_keep_their_height(live):
    lamp = '[[lights]]\nname = "lamp"\nparent = "c"\nrange = 5\n'
    live.open(prop("a") + prop("b", position=[9, 9]) + prop("c", parent='"a"', height=1) + lamp)
    child, light = live.find("c"), live.find("lamp")
    rest = prop("c", parent='"b"', height=1) + lamp.replace("5", "8")
    live.save(prop("b", position=[9, 9]) + rest)
    assert live.world.get(child, Parent).entity == live.find("b") and live.place("lamp") == (9, 64, 9)
    assert live.world.get(light, Light).range == 8
    live.save(prop("b", position=[9, 9], scale=4) + rest)
    assert live.world.get(child, Transform).scale.y == 0.25


@pytest.mark.parametrize("broken", ["", "[[props]]\nmodel = 'bo", AHEAD + "hieght = 2", None])
def test_a_broken_scene_keeps_the_last_good_one_until_it_is_mended(live, caplog, broken):
    live.open(AHEAD)
    before = entities(live)
    live.path.unlink() if broken is None else live.path.write_text(broken)
    live.wait()
    assert entities(live) == before and "scene.toml" in live.pinned() and len(caplog.records) == 1
    (live.folder / "next").write_text(prop("a", position=[7, 7]))
    (live.folder / "next").replace(live.path)
    live.wait()
    assert entities(live) == before and live.place("a") == (7, 64, 7) and not live.said()


def test_the_sky_follows_while_paused_and_a_seed_needs_a_restart(live, caplog):
    live.open('[world]\ntime = "10:00"\nsun_tilt = 5\nseed = 1')
    tap(live.game, "escape")
    live.save('[world]\ntime = "18:00"\nday_length = 0\nseed = 2')
    assert live.world.resource(Daytime) == Daytime(18, 0)
    assert "world.seed" in live.pinned() and "Restart" in live.pinned()
    live.world.resource(Daytime).hours = 3
    live.save('[world]\ntime = "18:00"\nday_length = 0\nseed = 1')
    assert not live.pinned() and live.world.resource(Daytime).hours == 3


@pytest.mark.draws
def test_a_model_is_replaced_and_refitted_and_nothing_leaks(live, caplog):
    live.open(prop("a", position=[0.5, -2.5], height=2))
    assert seen(live) == "r"
    entity, before = live.find("a"), census(live.world)
    model = box(live.folder / "box.glb", GREEN, (4, 4, 4))
    for _ in range(30):
        live.game.tick()
        assert len(live.world.query(Primitive)) == 1
    assert seen(live) == "g" and live.world.get(entity, Transform).scale.y == 0.5
    model.write_bytes(model.read_bytes()[:200])
    live.wait()
    assert seen(live) == "g" and "box.glb" in live.pinned()
    box(model, BLUE)
    live.wait()
    assert seen(live) == "b" and not live.said()
    box(live.folder / "other.glb")
    live.save(AHEAD + prop("b", model='"other.glb"') + prop("c", model='"absent.glb"'))
    live.save(AHEAD)
    live.game.screenshot()
    assert census(live.world) == before and not live.said()


def test_a_model_is_replaced_in_a_game_that_draws_nothing(live):
    live.open(prop("a", position=[0.5, -2.5], height=2), draw=False)
    box(live.folder / "box.glb", GREEN, (4, 4, 4))
    live.wait()
    assert live.world.get(live.find("a"), Transform).scale.y == 0.5 and seen(live) == "g"


@pytest.mark.draws
def test_a_placeholder_becomes_its_model_and_a_texture_is_followed(live, caplog):
    live.open(AHEAD.replace("box.glb", "late/box.gltf"))
    assert "late/box.gltf" in live.pinned()
    box(live.folder / "late" / "box.gltf", texture="paint.png")
    paint = live.folder / "late" / "paint.png"
    paint.write_bytes(solid((0, 255, 0)))
    live.wait()
    assert seen(live) == "g" and not live.said()
    paint.write_bytes(solid((0, 0, 255))[:40])
    live.wait()
    assert seen(live) == "g" and "box.gltf" in live.pinned()
    paint.write_bytes(solid((0, 0, 255)))
    live.wait()
    assert seen(live) == "b" and not live.said()


def test_a_save_that_keeps_the_size_and_the_date_is_noticed(live):
    live.open(prop("a", position=[1, 1]))
    live.wait()
    status = live.path.stat()
    live.path.write_text(prop("a", position=[2, 2]))
    os.utime(live.path, ns=(status.st_atime_ns, status.st_mtime_ns))
    live.wait()
    assert live.place("a") == (2, 64, 2)


def test_a_wrong_clip_stays_on_screen_until_it_is_mended(live, caplog):
    live.open(AHEAD)
    live.save(AHEAD + 'animation = "Walk"')
    assert "no clip called 'Walk'" in live.pinned()
    live.save(AHEAD)
    assert not live.said()


@pytest.mark.draws
def test_a_skybox_that_cannot_be_read_at_the_start_leaves_the_ordinary_sky_until_it_is_mended(live, caplog):
    (face := live.folder / "sky.png").write_bytes(solid((255, 0, 0))[:40])
    live.open(f'[world]\ntime = "12:00"\nskybox = {["sky.png"] * 6}')
    live.look((0.5, 100, -4))
    assert seen(live) == "b" and "sky.png" in live.pinned()
    face.write_bytes(solid((255, 0, 0)))
    live.wait()
    assert seen(live) == "r" and not live.said()


@pytest.mark.draws
def test_a_skybox_is_added_repainted_and_removed(live, caplog):
    live.open('[world]\ntime = "12:00"')
    live.look((0.5, 100, -4))
    live.save('[world]\ntime = "12:00"\nskybox = "sky"')
    assert "skybox" in live.pinned()
    (live.folder / "sky").mkdir()
    for face in ("px", "nx", "py", "ny", "pz", "nz"):
        (live.folder / "sky" / f"{face}.png").write_bytes(solid((255, 0, 0)))
    live.wait()
    assert seen(live) == "r" and not live.said()
    top = live.folder / "sky" / "py.png"
    top.write_bytes(b"")
    live.wait()
    assert seen(live) == "r" and "py.png" in live.pinned()
    top.write_bytes(solid((0, 255, 0)))
    live.wait()
    assert seen(live) == "g" and not live.said()
    live.save('[world]\ntime = "12:00"')
    assert seen(live) == "b"
