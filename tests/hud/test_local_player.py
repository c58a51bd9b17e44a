"""With several players, the HUD and the tools are about the one at this screen."""

import numpy as np
import pytest
from menu_steps import click, keys, top, type_text
from support import frame, tap

from ecsworld import Commands, EcsworldError, Hud, Sounds, Vec3
from ecsworld.cli.viewpoint import set_viewpoint
from ecsworld.components import Body, Controlled, Hotbar, Intent, Player, Transform
from ecsworld.components.player import Aim
from ecsworld.editor.picking import view_ray
from ecsworld.hud.debug_report import DebugReport
from ecsworld.sound.audio_thread import AudioThread

HERE, THERE = Vec3(0.5, 64, 0.5), Vec3(4.5, 64, 0.5)


@pytest.fixture(params=["other is newer", "other is older", "nobody is controlled"])
def players(request, new_game):
    """The game, the local player at HERE, and another at THERE. Both look at the ground before their feet."""
    game = new_game(size=(320, 180))
    world, first = game.world, game.player
    second = world.spawn(Player(), Body(), Intent(), Hotbar(), Transform())
    local, other = (second, first) if request.param == "other is older" else (first, second)
    if request.param != "other is newer":
        world.remove(first, Controlled)
    if request.param == "other is older":
        world.add(second, Controlled())
    for entity, feet in ((local, HERE), (other, THERE)):
        world.get(entity, Transform).position, world.get(entity, Player).pitch = feet, -45
    game.tick(2)
    return game, local, other


def test_the_hotbar_the_outline_and_f3_show_the_local_player(players):
    game, local, other = players
    world = game.world
    world.resource(Hud).hide("hand")
    before = frame(game)

    def changed(rows):
        return (np.abs(frame(game)[rows].astype(int) - before[rows]) > 40).any()

    hotbar, middle = slice(150, 180), slice(40, 120)
    world.get(other, Hotbar).selected, world.get(other, Player).reach = 4, 0
    assert not changed(hotbar) and not changed(middle)
    tap(game, "f3")
    facts = "\n".join(world.resource(DebugReport).facts)
    assert "At 0.5, 64.0, 0.5" in facts and "Aiming at grass (0, 63, -2)" in facts
    tap(game, "f3")
    world.get(local, Hotbar).selected = 4
    assert changed(hotbar) and not changed(middle)
    world.get(local, Player).reach = 0
    assert changed(middle)


def test_commands_and_the_palette_act_on_the_local_player(players):
    game, local, other = players
    world, commands = game.world, game.world.resource(Commands)
    assert "/tp 0 63 -2" in commands.complete("/tp ")
    commands.run("/give sand 1")
    type_text(game, "b")
    keys(game, "tab")
    click(game, "dirt")
    keys(game, "escape")
    commands.run("/tp ~1 ~ ~")
    assert world.get(local, Hotbar).slots[:2] == ["sand", "dirt"] and world.get(other, Hotbar) == Hotbar()
    assert [world.get(each, Transform).position for each in (local, other)] == [HERE + Vec3(1, 0, 0), THERE]


def test_prop_mode_the_listener_and_a_screenshot_use_the_local_players_eye(players):
    game, local, other = players
    world, eye = game.world, pytest.approx((0.5, 65.62, 0.5))
    assert tuple(view_ray(world).eye) == eye and world.resource(AudioThread).mixer.listener.position == eye
    tap(game, "tab")
    assert world.get(local, Aim).hit is None
    world.get(other, Intent).dig = True
    game.tick()
    assert game.voxels.get((4, 63, -2)) == "air"
    assert world.resource(Sounds).played[-1].position == Vec3(4.5, 63.5, -1.5)
    set_viewpoint(game._run, (2, 3), None)
    assert [world.get(each, Transform).position for each in (local, other)] == [Vec3(2, 64, 3), THERE]


def test_with_no_player_the_tools_say_so(new_game):
    game = new_game(size=(320, 180))
    game.world.despawn(game.player)
    shown = frame(game)
    game.world.resource(Hud).visible = False
    assert (np.abs(frame(game).astype(int) - shown) < 8).all(), "There is no crosshair, hotbar, outline or help."
    game.world.resource(Hud).visible = True
    for key in ("f3", "b", "tab", "mouse_left"):
        tap(game, key)
    assert top(game) is None and not any(fact.startswith("At ") for fact in game.world.resource(DebugReport).facts)
    for line, words in (("/tp 0 70 0", "no player"), ("/give sand", "no hotbar"), ("/tp ~ ~ ~", "no player")):
        with pytest.raises(EcsworldError, match=words):
            game.world.resource(Commands).run(line)
