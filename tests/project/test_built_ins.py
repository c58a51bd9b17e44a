"""Every built-in plugin and system can be removed or replaced by a plugin, and no new built-in name can break one."""

from contextlib import closing

import pytest

from ecsworld import App, EcsworldError, GameMode, Input, Terrains
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Light, Prop, Transform, Wander
from ecsworld.ecs.schedule import Schedule
from ecsworld.launch import Launch, build_app
from ecsworld.sandbox import PARTS, requirements
from ecsworld.scene.demo import BUNDLED

pytestmark = pytest.mark.draws

PLUGINS = [f"ecsworld.{part}" for part in PARTS if part != "core"]


def nothing(app):
    pass


@pytest.fixture
def sandbox(new_game):
    """A running game, and its app."""
    apps = []
    game = new_game(plugins=[apps.append], size=(16, 9))
    game.world.spawn(Prop("ecsworld:sheep"), Transform((0, 64, -3)), Wander(), Light())
    game.settle()
    return game, apps[0]


def systems(app):
    return [system.full_name for stage in app.resource(Schedule).order().values() for system in stage]


@pytest.mark.parametrize("how", [App.remove_plugin, lambda app, name: app.replace_plugin(name, nothing)])
def test_each_plugin_can_go_while_the_game_runs_and_comes_back(sandbox, how):
    game, app = sandbox
    before = sorted(app.plugins), sorted(systems(app))
    for name in PLUGINS:
        app.add_plugin(lambda app, name=name: how(app, name), "mod")
        game.tick()
        assert name not in app.plugins and not [system for system in systems(app) if system.startswith(f"{name}:")]
        app.remove_plugin("mod")
        app.start()
        assert (sorted(app.plugins), sorted(systems(app))) == before, name
    game.tick()


@pytest.mark.parametrize("part", ["controls", "voxels", "scene", "saving"])
def test_a_command_opens_without_the_parts_that_its_scene_world_and_settings_need(part, tmp_path):
    plugins = [lambda app: app.remove_plugin(f"ecsworld.{part}")]
    with closing(build_app(Launch(plugins=plugins, scene=BUNDLED, world=tmp_path / "w", personal=True))) as app:
        left = {name.removeprefix("ecsworld.") for name in app.plugins if name.startswith("ecsworld.")}
    assert left == {other for other in PARTS if part not in requirements(other)}


@pytest.mark.parametrize(("name", "stays"), [("ecsworld.bodies", True), ("ecsworld.collision", False)])
def test_a_replaced_plugin_keeps_those_that_require_it_unless_they_use_its_resources(name, stays):
    with closing(build_app(Launch(plugins=[lambda app: app.replace_plugin(name, nothing)]))) as app:
        assert name not in app.plugins and ("ecsworld.player" in app.plugins) == stays


def test_the_core_says_why_it_stays():
    with closing(build_app(Launch())) as app, pytest.raises(EcsworldError, match="every other part shares"):
        app.remove_plugin("ecsworld.core")


def test_each_system_can_be_removed(sandbox):
    game, app = sandbox
    for name in systems(app):
        app.add_plugin(lambda app, name=name: app.remove_system(name), "mod")
        game.tick()
        assert name not in systems(app)
        app.remove_plugin("mod")


def test_each_system_can_be_replaced_and_keeps_its_place(sandbox):
    game, app = sandbox
    names, ran = systems(app), []
    for name in names:
        app.replace_system(name, lambda world, dt, name=name: ran.append(name))
    app.resource(GameMode).name = "survival"
    game.tick()
    # Those that are left out run only now and then.
    assert ran == [name for name in names if name in ran] and len(ran) > len(names) - 5


def test_no_block_or_terrain_joins_those_with_plain_names():
    """It would take the name from any plugin that has it. docs/contributing.md says how to name a new one."""
    with closing(build_app(Launch(), lockstep=True)) as app:
        blocks = {state.type.key for state in app.resource(BlockIds).states}
        plain = [sum(":" not in name for name in names) for names in (blocks, app.resource(Terrains))]
    assert plain == [60, 4]


@pytest.mark.parametrize("action", ["dash", "jump"])
def test_plugins_that_give_an_action_the_same_name_each_hear_their_own(sandbox, action):
    (game, app), heard = sandbox, []

    def add(name, key):
        def listen(world, dt):
            if world.resource(Input).pressed(action) and world.resource(Input).held(action):
                heard.append(name)

        def setup(app):
            app.resource(Input).add_action(action, "u")
            app.resource(Input).rebind(action, key)
            app.add_system(listen)

        app.add_plugin(setup, name)

    def tap(*keys):
        heard.clear()
        for key in keys:
            game.press(key)
            game.tick()
            game.release(key)
        return heard

    add("first", "g")
    add("second", "h")
    assert tap("h", "space", "g") == ["second", "first"]
    assert app.resource(Input).keys("jump") == ("space", "pad_a")
    assert app.resource(Input).keys(f"second:{action}") == ("h",)
    app.remove_plugin("first")
    assert tap("g", "h") == ["second"]
    app.remove_plugin("second")
    add("second", "j")
    assert tap("h", "j") == ["second"]


def test_one_plugin_cannot_add_an_action_twice():
    with closing(build_app(Launch(), lockstep=True)) as app:
        app.resource(Input).add_action("jump", "g")
        with pytest.raises(EcsworldError, match="already exists"):
            app.resource(Input).add_action("jump", "h")
