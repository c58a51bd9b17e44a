import pytest
from block_steps import app_of
from survival_steps import bag, dig, everything, health, hold, run, tap, use

from ecsworld import App, Damage, EcsworldError, GameMode, Input, Stack, add_parts
from ecsworld.components import Body, ChunkLoader, Health, Hotbar, Intent, Inventory, Player, Transform
from ecsworld.core.hud import Hud
from ecsworld.testing import Game


def test_creative_is_the_default_and_is_as_it_was(new_game):
    game = new_game()
    game.voxels.set((0, 64, -2), "chest")
    assert game.world.try_get(game.player, Health) is None
    use(game, (0.5, 64.5, -1.1))
    assert (game.voxels.get((0, 64, -1)), game.screen_text()) == ("oak_planks", "")
    assert dig(game, (0, 64, -1)) == 1 / 60
    game.tick(30)
    assert not any(bag(game).slots)


def test_the_mode_can_be_switched_and_nothing_is_lost(new_game, tmp_path):
    with new_game(world=tmp_path / "w.world") as game:
        game.world.get(game.player, Hotbar).slots[2] = "lantern"
        before = list(game.world.get(game.player, Hotbar).slots)
        assert run(game, "/mode survival") == "The mode is survival."
        run(game, "/give apple 3")
    with new_game(world=tmp_path / "w.world") as game:
        player = game.world.get(game.player, Player)
        assert (health(game), player.may_fly, player.builder) == (Health(20), False, False)
        assert not game.world.resource(Hud).shows("hotbar")
        run(game, "/mode creative")
        assert (game.world.get(game.player, Hotbar).slots, bag(game).count("apple")) == (before, 3)
        assert player.may_fly and player.builder and game.world.resource(Hud).shows("hotbar")


def test_a_script_that_turns_its_saved_world_to_survival_takes_flying_away(tmp_path):
    for mode in ("creative", "survival"):
        add_parts(app := App(), "survival")
        with Game(app=app, world=tmp_path / "w.world", mode=mode, radius=1, draw=False) as game:
            assert game.world.get(game.player, Player).may_fly == (mode == "creative")


def test_every_player_follows_the_mode(game):
    other = game.world.spawn(Player(), Body(), Intent(), Hotbar(), Transform((3, 64, 0)), ChunkLoader(1))
    game.world.get(other, Inventory).add("sand")
    game.tick()
    assert (game.world.get(other, Health).points, game.world.get(other, Hotbar).slots[:2]) == (20, ["sand", "air"])
    game.world.resource(GameMode).name = "creative"
    game.tick()
    assert game.world.try_get(other, Health) is None


@pytest.mark.parametrize(
    "line", ["undo", "redo", "fill 0 64 2 1 65 3 stone", "setblock 0 64 2 stone", "wand", "noclip"]
)
def test_the_builders_commands_are_refused(game, line):
    with pytest.raises(EcsworldError, match=r"tools are off|fly"):
        run(game, line)
    assert game.voxels.get((0, 64, 2)) == "air"


def test_the_builders_keys_do_nothing(game):
    hold(game, "sand", 2)
    use(game, (0.5, 64, -1.5))
    for key in ("z", "f", "n", "b", "x", "tab"):
        tap(game, key)
    assert (game.voxels.get((0, 64, -2)), game.screen_text()) == ("sand", "")
    assert not game.world.get(game.player, Player).flying and not game.world.resource(Hud).editing
    dig(game, (0, 64, -2))


def test_the_hotbar_names_the_blocks_that_the_player_can_place(game):
    bag(game).slots[:3] = Stack("stone", 2), Stack("iron_pickaxe"), Stack("seeds")
    bag(game).slots[20] = Stack("glass")
    game.tick()
    hotbar = game.world.get(game.player, Hotbar)
    assert hotbar.slots == ["stone", "air", "wheat_crop", *["air"] * 6]
    hotbar.slots[0], hotbar.slots[1] = "glass", "gold_block"
    use(game, (0.5, 64, -1.5))
    assert game.voxels.get((0, 64, -2)) == "glass"
    assert (hotbar.slots[:2], bag(game).count("glass"), bag(game).count("stone")) == (["air", "air"], 0, 2)
    use(game, (1.5, 64, -1.5))
    assert game.voxels.get((1, 64, -2)) == "air"


def test_it_goes_on_without_saves_beds_or_monsters(new_game):
    def remove(app):
        for part in ("saving", "homes", "creatures"):
            app.remove_plugin(f"ecsworld.{part}")

    game = new_game(mode="survival", plugins=[remove])
    hold(game, "sand", 2)
    game.world.emit(Damage(game.player, 99))
    game.tick()
    assert (health(game).points, bag(game).count("sand"), everything(game)) == (20, 0, {"sand": 2})


def test_a_plugins_action_keeps_its_short_name(new_game):
    game = new_game(plugins=[lambda app: app.resource(Input).add_action("cargo:inventory", "i")])
    assert game.world.resource(Input).keys("inventory") == ("i",)


def test_the_part_hides_the_creative_hotbar_again_when_it_is_back(game):
    app_of(game).add_plugin(lambda app: app.remove_plugin("ecsworld.survival"), "remover")
    app_of(game).remove_plugin("remover")
    game.tick(2)
    assert not game.world.resource(Hud).shows("hotbar")


def test_a_game_with_its_own_app_gets_survival_by_asking_for_the_mode():
    with Game(app=App(), mode="survival", radius=1, draw=False) as game:
        assert health(game) == Health(20)
