"""The TNT example, played."""

from block_steps import come_to_rest, step
from pytest import approx
from rigid_steps import drop, place, rigid, sleep
from support import ROOT, tap

from ecsworld import BlockTicks, Particles, Sounds

TNT = ROOT / "examples" / "tnt.py"


def hud(game):
    return [line for line in game.hud_text().splitlines() if "Blasts" in line]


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


def test_a_blast_throws_crates_and_the_player_and_heavy_things_less(new_game):
    game = new_game(plugins=[TNT])
    near, heavy, far = (
        drop(game, (11.5, 64.5, 6.5)),
        drop(game, (6.5, 64.5, 11.5), mass=5000),
        drop(game, (-9, 64.5, 6)),
    )
    game.teleport((1.5, 64, 6.5))
    sleep(game)
    game.voxels.set((6, 64, 6), "lit_tnt")
    game.world.resource(BlockTicks).schedule((6, 64, 6), 0.05)
    game.tick(18)
    assert place(game, near).x > 13 and place(game, near).y > 65 and abs(rigid(game, near).spin.z) > 1
    assert place(game, heavy).z < 12 and place(game, far).x == approx(-9, abs=0.01)
    assert game.position.x < 1 and game.position.y > 64.3
