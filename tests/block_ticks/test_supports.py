"""A torch, a cactus or a plant goes when its support does, whatever wrote it away."""

import pytest
from block_steps import come_to_rest
from support import tap

from ecsworld import Blocks, Commands

UNDER, ABOVE = (3, 66, 3), (3, 67, 3)
WRITES = {
    "set": lambda game: game.voxels.set(UNDER, "air"),
    "water": lambda game: game.voxels.set(UNDER, "water"),
    "fill": lambda game: game.voxels.fill((0, 65, 0), (20, 66, 4), "air"),
    "command": lambda game: game.world.resource(Commands).run("fill 2 66 2 4 66 4 air sand"),
    "paste": lambda game: game.voxels.write((2, 66, 2), game.voxels.read((0, 90, 0), (2, 90, 2))),
    "falling": lambda game: game.voxels.set((3, 65, 3), "air"),
}


@pytest.mark.parametrize("how", WRITES)
def test_any_write_takes_what_stood_on_it(game, how):
    for thing in ("torch", "poppy", "cactus"):
        game.voxels.fill((3, 64, 3), (3, 65, 3), "stone")
        game.voxels.set(UNDER, "sand")
        game.voxels.set(ABOVE, thing)
        come_to_rest(game)
        assert game.voxels.get(ABOVE) == thing
        WRITES[how](game)
        come_to_rest(game)
        assert game.voxels.get(ABOVE) == "air", thing


def test_a_whole_cactus_goes_and_a_torch_falls_from_its_wall_in_the_next_chunk(game):
    game.voxels.fill((3, 64, 3), (3, 66, 3), "cactus")
    game.voxels.set((-1, 70, 0), "stone")
    game.voxels.set((0, 70, 0), "torch[facing=east]")
    game.voxels.set((3, 63, 3), "air")
    game.voxels.fill((-3, 70, 0), (-1, 71, 0), "air")
    come_to_rest(game)
    assert {game.voxels.get(cell) for cell in [(0, 70, 0), *((3, y, 3) for y in range(64, 67))]} == {"air"}


def test_a_chunk_that_is_not_loaded_is_put_right_too(game):
    for x in (500, 600):
        game.voxels.set((x, 64, 0), "torch")
    game.voxels.set((500, 63, 0), "air")
    game.voxels.fill((590, 63, -5), (610, 63, 5), "air")
    game.teleport((500, 80, 0))
    game.settle()
    game.tick(40)
    assert game.voxels.get((500, 64, 0)) == game.voxels.get((600, 64, 0)) == "air"


def test_what_keeps_a_support_or_never_had_one_stays(game):
    voxels = game.voxels
    voxels.set((3, 64, 3), "poppy")
    voxels.set((3, 63, 3), "bricks")
    voxels.set((5, 64, 5), "torch")
    voxels.set((5, 63, 5), "air")
    voxels.set((5, 63, 5), "dirt")
    voxels.set((7, 70, 7), "torch")
    voxels.fill((6, 68, 6), (8, 69, 8), "air")
    come_to_rest(game)
    assert [voxels.get(cell) for cell in ((3, 64, 3), (5, 64, 5), (7, 70, 7))] == ["poppy", "torch", "torch"]


def test_a_plugins_plant_goes_too(new_game):
    def reeds(app):
        app.resource(Blocks).add("reed", "green", shape="plant")

    game = new_game(plugins=[reeds])
    game.voxels.fill((3, 64, 3), (3, 65, 3), "reeds:reed")
    game.voxels.set((3, 63, 3), "air")
    come_to_rest(game)
    assert game.voxels.get((3, 65, 3)) == "air"


@pytest.mark.parametrize(("block", "result"), [("torch", "water"), ("poppy", "water"), ("bricks", "bricks")])
def test_only_a_solid_block_can_be_placed_in_water(game, block, result):
    game.voxels.set((0, 63, -2), "water")
    game.world.resource(Commands).run(f"give {block}")
    game.teleport((0.5, 64, -0.5), look_at=(0.5, 63, -1.7))
    tap(game, "mouse_right")
    assert game.voxels.get((0, 63, -2)) == result
