"""A saved child that an add hook spawns is there once, with its data."""

from dataclasses import dataclass

import pytest
import saved_project
from live_scenes import Live
from saved_project import table

from ecsworld import BlockEntities, Entity
from ecsworld.components import Light, Name, Parent, Transform


@dataclass
class Lamp:
    bulb: Entity | None = None


@dataclass
class Bulb:
    hours: int = 0


@pytest.fixture(autouse=True)
def with_copies(monkeypatch):
    monkeypatch.setattr(saved_project, "PARTS", (*saved_project.PARTS, "scene_copies"))


def simple(world, entity, lamp):
    lamp.bulb = world.spawn(Bulb(), Transform(), Parent(entity))


def guarded(world, entity, lamp):
    if lamp.bulb is None:
        simple(world, entity, lamp)


def nested(world, entity, lamp):
    simple(world, world.spawn(Transform(), Parent(entity)), lamp)
    world.get(lamp.bulb, Bulb).hours = 1


def lamps(hook, kind=Lamp):
    def mod(app):
        app.add_component(Lamp)
        app.add_component(Bulb)
        app.on_add(kind, hook)
        app.on_add(Bulb, lambda world, entity, _: world.spawn(Light(), Transform(), Parent(entity)))

    return mod


def hours(project):
    world = project.world
    assert len(world.query(Bulb)) == len(world.query(Light)) == len(world.query(Lamp))
    return [world.get(lamp.bulb, Bulb).hours for _, (lamp,) in world.query(Lamp)]


def burn(project):
    for number, (_, (lamp,)) in enumerate(project.world.query(Lamp)):
        project.world.get(lamp.bulb, Bulb).hours = 7 + number
    return hours(project)


PROP = table("lamp", Lamp="{}")
COPIES = table("lamp", Lamp="{}", repeat="{ count = [2, 1, 1], step = [2, 0, 0] }")


@pytest.mark.parametrize("hook", [simple, guarded, nested])
def test_reopening(project, hook):
    project.edit_scene(PROP, COPIES.replace('"lamp"', '"row"'))
    project.open(mod := lamps(hook)).spawn(Lamp(), Transform())
    assert burn(project) == [7, 8, 9, 10]
    for _ in range(2):
        project.open(mod)
        assert hours(project) == [7, 8, 9, 10]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("lamp", [PROP, COPIES], ids=["prop", "copies"])
def test_leaving_the_scene_and_returning(tmp_path, new_game, lamp, closed):
    live = Live(tmp_path, new_game)

    def play(text):
        return live.open(text, world=tmp_path / "a.world", plugins=[lamps(nested)])

    before = burn(game := play(lamp))
    assert before
    live.save("# Empty")
    assert hours(game) == []
    if closed:
        game.close()
        game = play("# Empty")
    live.save(lamp)
    assert hours(game) == before
    game.close()
    assert hours(play(lamp)) == before


def test_a_remove_hook_does_not_take_the_child_while_its_parent_is_loaded(project):
    @dataclass
    class Post:
        pass

    def posts(app):
        app.add_component(Post)
        app.on_add(Post, lambda world, entity, _: world.add(entity, Lamp()))
        app.on_remove(Lamp, lambda world, entity, lamp: world.despawn(lamp.bulb))

    project.edit_scene(table("post", Post="{}"))
    project.open(posts, mod := lamps(simple)).spawn(Post())
    burn(project)
    project.open(posts, mod)
    assert hours(project) == [7, 8]


def test_undo(project):
    world = project.open(lamps(nested))
    project.run("fill 0 70 0 0 70 0 bricks")
    world.resource(BlockEntities).at((0, 70, 0), Lamp())
    burn(project)
    project.run("fill 0 70 0 0 70 0 air")
    project.run("undo")
    assert hours(project) == [7]


@pytest.mark.parametrize("kind", [Lamp, Name])
def test_siblings_keep_their_own_data_and_a_despawned_one_is_made_afresh(project, kind):
    def three(world, entity, _):
        for _ in range(3 * (world.try_get(entity, Lamp) is not None or world.get(entity, Name).value == "lamp")):
            world.spawn(Bulb(), Parent(entity))

    world = project.open(mod := lamps(three, kind))
    first, *others = world.children(lamp := world.spawn(Name("lamp"), Lamp()))
    world.despawn(first)
    for child in others:
        world.get(child, Bulb).hours = 5 + others.index(child)
    world.spawn(Bulb(9), Parent(lamp))
    for _ in range(2):
        world = project.open(mod)
        assert sorted(bulb.hours for bulb in project.all(Bulb)) == [0, 5, 6, 9]
    world.add(lamp := world.query(Lamp)[0][0], world.remove(lamp, kind))
    assert len(project.all(Bulb)) == 7
