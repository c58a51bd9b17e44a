from manual import saved, snippet
from support import ROOT
from survival_steps import bag, dig, everything, health, hold, run

from ecsworld import Creatures, Damage, Recipes
from ecsworld.components import Hunter

RUBY = ROOT / "examples" / "ruby" / "ruby.py"


def test_the_ruby_plugin_adds_an_ore_a_tool_a_recipe_and_a_creature(new_game):
    source = RUBY.read_text(encoding="utf-8")
    assert source.endswith(snippet("items.md", "ruby_beetle")) and len(source.splitlines()) <= 40
    game = new_game(plugins=[RUBY], mode="survival")
    assert game.voxels.read((-16, 0, -16), (15, 40, 15)).mask("ruby_ore").sum() > 20
    hold(game, "iron_pickaxe")
    game.voxels.set((0, 64, -2), "ruby_ore")
    dig(game, (0, 64, -2))
    assert everything(game)["ruby:ruby"] in (1, 2)
    bag(game).add("ruby", 3)
    bag(game).add("stick", 2)
    assert game.world.resource(Recipes).craft(bag(game), "ruby_pickaxe")
    hold(game, "ruby_pickaxe", 0)
    game.voxels.set((0, 64, -2), "stone")
    assert dig(game, (0, 64, -2)) < 0.3
    run(game, "/time midnight")
    beetle = game.world.resource(Creatures).spawn("ruby_beetle", (0.5, 64, 3))
    game.tick(120)
    assert game.world.get(beetle, Hunter).damage == 3 and health(game).points < 20


def test_the_command_that_sells_apples(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "stall.py", snippet("items.md", "def buy"))])
    bag(game).add("copper_ingot", 2)
    bag(game).add("dirt", 35 * 64)
    assert run(game, "/buy") == "You have 0 apples." and everything(game)["apple"] == 3
    assert run(game, "/buy") == "You have 3 apples."


def test_the_plugin_that_softens_falls(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "soft.py", snippet("survival.md", "def soften"))], mode="survival")
    for cause in ("fall", "lava"):
        game.world.emit(Damage(game.player, 3, cause=cause))
    assert health(game).points == 17


def test_the_manuals_test_crafts():
    exec(snippet("survival.md", "birch planks"), {})
