"""Plugins and users doing reasonable things at moments that the systems might not expect."""

import importlib
import sys

import pytest
from gltf_fixtures import Builder

from ecsworld import App, Daytime, EcsworldError, Input, PropBuilt, Props, Stage
from ecsworld.components import Body, Chunk, Parent, Primitive, Prop, Transform

pytestmark = pytest.mark.draws


def model(path, *names, size=1.0):
    builder = Builder()
    for name in names:
        builder.node(mesh=builder.mesh(POSITION=[(-size, 0, -size), (size, 0, size), (size, size, -size)]), name=name)
    return builder.write(path)


def test_what_is_attached_to_a_node_outlives_a_model_that_keeps_the_node(game, tmp_path):
    world, props = game.world, game.world.resource(Props)
    prop = world.spawn(Prop(model(tmp_path / "a.glb", "hand", "hat")), Transform((5, 70, 0)))
    hand, hat = props.node(prop, "hand"), props.node(prop, "hat")
    sword = world.spawn(Transform((0, 1, 0)), Parent(hand))
    world.add(prop, Prop(model(tmp_path / "b.glb", "foot", "hand")))
    game.settle()
    assert props.node(prop, "hand") == hand and not world.alive(hat)
    world.get(hand, Transform).position.x = 2
    game.tick()
    assert tuple(world.get(sword, Transform).world_matrix[3]) == (7, 71, 0, 1)
    world.remove(prop, Prop)
    game.tick()
    assert world.children(prop) == []


@pytest.mark.parametrize("victim", ["primitive", "prop"])
def test_a_hook_may_despawn_a_primitive_or_its_prop_as_it_appears(new_game, tmp_path, victim):
    def hook(world, entity, primitive):
        if primitive.node_name == "a":
            world.despawn(entity if victim == "primitive" else primitive.prop)

    game = new_game(plugins=[lambda app: app.on_add(Primitive, hook)])
    game.world.spawn(Prop(model(tmp_path / "m.glb", "a", "b")))
    game.tick(2)
    assert [primitive.node_name for _, (primitive,) in game.world.query(Primitive)] == ["b"] * (victim == "primitive")


def test_a_handler_may_despawn_props_that_are_still_loading(new_game, tmp_path):
    def keep_only_the_first(world, event):
        for entity, _ in world.query(Prop):
            if entity != event.prop:
                world.despawn(entity)

    game = new_game(plugins=[lambda app: app.on(PropBuilt, keep_only_the_first)])
    for number in range(12):
        game.world.spawn(Prop(model(tmp_path / f"{number}.glb", "a")))
    game.settle()
    assert len(game.world.query(Primitive)) == 1


def test_a_hook_may_despawn_chunks(new_game):
    game = new_game(plugins=[lambda app: app.on_add(Chunk, lambda world, entity, chunk: world.despawn(entity))])
    game.voxels.set((0, 70, 0), "stone")
    game.tick(2)
    assert game.world.query(Chunk) == []


def test_a_group_with_no_transform_passes_its_parents_on(game):
    root = game.world.spawn(Transform((3, 0, 0)))
    group = game.world.spawn()
    child = game.world.spawn(Transform((0, 2, 0)), Parent(group))
    game.world.add(group, Parent(root))
    game.tick()
    assert tuple(game.world.get(child, Transform).world_matrix[3]) == (3, 2, 0, 1)


def test_a_test_that_imports_its_plugin_shares_its_components(new_game, tmp_path, monkeypatch):
    source = "from ecsworld import Started\nclass Fuse: pass\n"
    (tmp_path / "bomb.py").write_text(source + "def setup(app): app.on(Started, lambda world, _: world.spawn(Fuse()))")
    monkeypatch.syspath_prepend(tmp_path)
    bomb = importlib.import_module("bomb")
    try:
        assert len(new_game(plugins=[tmp_path / "bomb.py"]).world.query(bomb.Fuse)) == 1
    finally:
        del sys.modules["bomb"]


def test_functions_called_setup_and_plain_words_for_actions_do_not_clash(new_game):
    def plugin(action):
        def setup(app):
            app.resource(Input).add_action(action, "g")

        return setup

    game = new_game(plugins=[plugin("save"), plugin("grow")])
    game.press("g")
    game.tick()
    assert game.world.resource(Input).held("save") and game.world.resource(Input).held("grow")


def test_a_shortcut_released_within_one_frame_still_has_its_modifier(new_game):
    seen = []

    def watch(world, dt):
        actions = world.resource(Input)
        seen.append((actions.held("sprint"), actions.pressed("back")))

    game = new_game(plugins=[lambda app: app.add_system(watch, Stage.UPDATE)])
    game.press("ctrl")
    game.tick()
    game.press("s")
    game.release("s")
    game.release("ctrl")
    game.tick(2)
    assert seen == [(True, False), (True, True), (False, False)]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: App().add_system(lambda world: None), r"takes \(world, dt\)"),
        (lambda: App().on_add(Prop, lambda entity: None), r"takes \(world, entity, component\)"),
        (lambda: Body(width=float("nan")), "width must be a finite number"),
        (lambda: setattr(Daytime(), "hours", "17:30"), "hours must be a finite number"),
    ],
)
def test_mistakes_are_named_where_they_are_made(mistake, words):
    with pytest.raises(EcsworldError, match=words):
        mistake()


@pytest.mark.parametrize(
    ("size", "position", "words"),
    [(0.001, "[0, -9]", "only 0.2 cm"), (900, "[0, -9]", "1,800 m"), (1, "[0, 0, -9]", "surface here is at y = 64")],
)
def test_a_prop_that_cannot_be_seen_is_explained(new_game, tmp_path, caplog, size, position, words):
    model(tmp_path / "m.glb", "a", size=size)
    (tmp_path / "s.toml").write_text(f'[[props]]\nmodel = "m.glb"\nposition = {position}')
    new_game(scene=tmp_path / "s.toml")
    assert words in caplog.text and "s.toml:" in caplog.text


def test_the_player_starts_outside_a_large_first_prop_and_facing_it(new_game, tmp_path):
    model(tmp_path / "m.glb", "a", size=10)
    (tmp_path / "s.toml").write_text('[[props]]\nmodel = "m.glb"')
    assert tuple(new_game(scene=tmp_path / "s.toml").position) == (0, 64, 28)
