"""The manual's guide to building."""

from build_steps import run
from manual import snippet


def test_the_two_huts(new_game):
    game = new_game(radius=2)
    answers = [run(game, line) for line in snippet("building.md", "/walls oak_planks").splitlines()]
    assert answers[-1] == "Pasted 294 blocks at 11, 63, 2."
    doors = [game.voxels.properties(cell) for cell in ((5, 65, 2), (17, 65, 5))]
    assert [(door["facing"], door["half"]) for door in doors] == [("north", "upper"), ("east", "upper")]
    assert [game.voxels.get(cell) for cell in ((14, 65, 2), (14, 68, 5))] == ["glass_pane", "brick_slab"]


def test_the_sizes_that_are_done_at_once(game):
    for line in ("fill -20 70 -20 19 109 19 stone", "undo", "fill -40 70 -40 39 70 39 stone", "undo"):
        assert run(game, line).startswith(("Filled", "Undid"))
