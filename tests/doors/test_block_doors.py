"""Doors, trapdoors and gates made of blocks."""

import pytest
from support import tap

from ecsworld import Blocks, Commands, Sounds, Vec3, Voxels

CELL = (0, 64, -2)


def use(game, cell=CELL, stand=(0.5, 64, 0.5), at=(0.5, 0.5, 0.9)):
    game.teleport(stand, look_at=Vec3(*cell) + Vec3(*at))
    tap(game, "mouse_right")
    game.tick()


def is_open(game, *cells):
    return [game.voxels.properties(cell)["open"] == "true" for cell in cells]


def heard(game):
    return [each for each in game.world.resource(Sounds).played if each.name.startswith(("door", "place"))]


def test_a_door_opens_by_either_half_with_its_sound_and_lets_the_player_through(game):
    game.voxels.set(CELL, "oak_door[facing=north]")
    game.press("w")
    game.tick(40)
    assert game.position.z > -1
    use(game, (0, 65, -2))
    game.tick(60)
    game.release("w")
    assert is_open(game, CELL, (0, 65, -2)) == [True, True] and game.position.z < -2.5
    use(game, stand=(2.5, 64, 0), at=(0.1, 0.5, 0.5))
    assert is_open(game, CELL, (0, 65, -2)) == [False, False]
    assert [(it.name, *it.position) for it in heard(game)] == [
        ("door_open", 0.5, 65.5, -1.5),
        ("door_close", 0.5, 64.5, -1.5),
    ]


@pytest.mark.parametrize(
    ("facing", "right"), [("north", (1, 0)), ("east", (0, 1)), ("south", (-1, 0)), ("west", (0, -1))]
)
def test_a_pair_opens_together_and_the_next_pair_stays_shut(game, facing, right):
    cells = [(right[0] * n, 64, right[1] * n) for n in range(4)]
    for number, cell in enumerate(cells):
        game.voxels.set(cell, f"oak_door[facing={facing},hinge={('left', 'right')[number % 2]}]")
    ahead = Vec3(right[1], 0, -right[0])
    use(game, cells[1], stand=Vec3(*cells[1]) + Vec3(0.5, 0, 0.5) - 2 * ahead, at=(0.5, 0.5, 0.5))
    assert is_open(game, *cells) == [True, True, False, False] and len(heard(game)) == 1


@pytest.mark.parametrize("beside", ["oak_door[facing=north,hinge=left]", "oak_door[facing=south,hinge=right]"])
def test_a_door_that_is_no_partner_stays_shut(game, beside):
    game.voxels.set(CELL, "oak_door[facing=north,hinge=left]")
    game.voxels.set((1, 64, -2), beside)
    use(game)
    assert is_open(game, CELL, (1, 64, -2)) == [True, False]


@pytest.mark.parametrize("facing", ["north", "south"])
@pytest.mark.parametrize(("z", "away"), [(0.5, "north"), (-3.5, "south")])
def test_a_gate_swings_away_from_the_player(game, facing, z, away):
    game.voxels.set(CELL, f"oak_gate[facing={facing}]")
    use(game, stand=(0.5, 64, z), at=(0.5, 0.5, 0.5))
    assert game.voxels.properties(CELL) == {"facing": away, "open": "true"}
    use(game, stand=(0.5, 64, z), at=(0.5, 0.5, 0.5))
    assert is_open(game, CELL) == [False]


def test_opening_is_no_step_to_undo(game):
    game.voxels.set(CELL, "oak_trapdoor")
    commands = game.world.resource(Commands)
    commands.run("/fill 3 64 3 3 64 3 bricks")
    use(game, at=(0.5, 0.1, 0.5))
    commands.run("/undo")
    assert is_open(game, CELL) == [True] and game.voxels.get((3, 64, 3)) == "air"
    assert commands.run("/undo") == "Nothing to undo."


def test_a_plugins_door_opens_and_its_on_use_can_lock_it(new_game):
    def doors(app):
        def lock(world, position):
            world.resource(Voxels).set_properties(position, open=False)

        app.resource(Blocks).add("hatch", "#806040", shape="door")
        app.resource(Blocks).add("vault", "#808080", shape="door", on_use=lock)

    game = new_game(plugins=[doors])
    for name, opens in (("hatch", True), ("vault", False)):
        game.voxels.set(CELL, f"{name}[facing=north]")
        use(game)
        assert is_open(game, CELL, (0, 65, -2)) == [opens, opens]
