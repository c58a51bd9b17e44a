"""The TNT example, played."""

from block_steps import come_to_rest, step
from support import ROOT, tap

from ecsworld import Hud, Particles, Sounds

TNT = ROOT / "examples" / "tnt.py"


def hud(game):
    return [reading.text for read in game.world.resource(Hud).elements.values() if (reading := read(game.world))]


def test_one_block_sets_off_the_next_and_the_count_and_a_lit_fuse_are_saved(new_game, tmp_path):
    game = new_game(plugins=[TNT], world=tmp_path / "w.world")
    for z in (-3, -7, -11):
        game.voxels.set((0, 64, z), "tnt")
    game.voxels.set((1, 64, -3), "bedrock")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -2))
    tap(game, "mouse_right")
    step(game, 110)
    assert (game.voxels.get((0, 64, -3)), hud(game)) == ("tnt:lit_tnt", ["Blasts: 0"])
    step(game, 50)
    assert hud(game) == ["Blasts: 3"]
    cells = (0, 64, -11), (0, 60, -11), (0, 59, -11), (1, 64, -3)
    assert [game.voxels.get(cell) for cell in cells] == ["air", "air", "stone", "bedrock"]
    assert game.world.resource(Particles).count > 100
    assert [sound.name for sound in game.world.resource(Sounds).played].count("explosion") == 3

    game.teleport((6.5, 64, 6.5), look_at=(12.5, 64, 6.5))
    game.tick()
    tap(game, "g")
    assert game.voxels.get((12, 63, 6)) == "tnt:lit_tnt"
    game.close()
    game = new_game(plugins=[TNT], world=tmp_path / "w.world")
    assert hud(game) == ["Blasts: 3"]
    come_to_rest(game)
    assert (game.voxels.get((12, 63, 6)), hud(game)) == ("air", ["Blasts: 4"])
