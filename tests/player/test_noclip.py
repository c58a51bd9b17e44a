"""Flying through blocks and props."""

import pytest
from collision_fixtures import box, model, put
from support import hold, tap

from ecsworld import Commands, EcsworldError, Input, Vec3
from ecsworld.components import Body, Follow, Intent, Player, Transform
from ecsworld.components.player import Aim, FollowsPlayer


def player(game):
    return game.world.get(game.player, Player)


def run(game, line):
    return game.world.resource(Commands).run(line)


@pytest.mark.parametrize(("flying", "noclip"), [(True, True), (True, False), (False, True)])
@pytest.mark.parametrize("obstacle", ["blocks", "prop"])
def test_it_passes_walls_only_in_flight(game, tmp_path, obstacle, flying, noclip):
    if obstacle == "blocks":
        game.voxels.fill((-3, 64, -4), (3, 68, -2), "stone")
    else:
        put(game, model(tmp_path, part=box((-3, 0, -4), (4, 5, -1))), (0, 64, 0))
    player(game).flying, player(game).noclip = flying, noclip
    hold(game, "w", ticks=45)
    assert (game.position.z < -5) == (flying and noclip)
    assert (game.position.x, game.position.y) == (0.5, 64)


@pytest.mark.parametrize("way_out", ["/noclip off", "/noclip", "n", "f"])
def test_a_player_stays_in_rock_until_it_ends_and_then_goes_to_the_nearest_room(game, way_out):
    game.voxels.fill((2, 50, 0), (2, 51, 0), "air")
    assert run(game, "/noclip") == "You fly through blocks."
    game.teleport((0.5, 50, 0.5))
    game.tick(5)
    assert game.position == Vec3(0.5, 50, 0.5)
    assert game.world.get(game.player, Aim).hit is None
    run(game, way_out) if way_out.startswith("/") else tap(game, way_out)
    game.tick(2)
    assert tuple(game.position) == pytest.approx((2.3, 50, 0.5), abs=0.02)


def test_ending_it_inside_a_prop_moves_the_player_out(game, tmp_path):
    put(game, model(tmp_path, part=box((-2, 0, -2), (2, 4, 2))), (0, 64, -6))
    tap(game, "n")
    game.teleport((1.2, 65, -6))
    game.tick(3)
    assert game.position == Vec3(1.2, 65, -6)
    tap(game, "n")
    game.tick(2)
    assert game.position.x >= 2.29


def test_it_is_refused_where_there_is_no_flying(game):
    player(game).may_fly = False
    with pytest.raises(EcsworldError, match="cannot fly"):
        run(game, "/noclip on")
    tap(game, "n")
    assert not player(game).noclip
    player(game).noclip = player(game).flying = True
    hold(game, "shift", ticks=10)
    assert game.position.y == 64


def test_a_scripted_player_flies_through_blocks_and_its_body_alone_does_not(game):
    parts = Player(flying=True, noclip=True), Body(), Intent((0, -1, 0))
    ghost = game.world.spawn(transform := Transform((3.5, 64, 0.5)), *parts)
    game.tick(20)
    assert transform.position.y < 62 and game.position.y == 64
    game.world.remove(ghost, Player)
    transform.position, parts[1].floats = Vec3(3.5, 65, 0.5), False
    game.tick(30)
    assert transform.position.y == 64


def test_a_camera_that_follows_keeps_its_distance_in_rock(game):
    ((camera, (place, _)),) = game.world.query(Transform, FollowsPlayer)
    game.world.add(camera, Follow(game.player, distance=5))
    run(game, "/noclip on")
    game.teleport((0.5, 40, 0.5))
    game.tick(3)
    assert place.position.z == pytest.approx(5.5, abs=0.1)


def test_a_world_opens_with_the_player_still_flying_in_rock(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    run(game, "/noclip on")
    game.teleport((0.5, 20, 0.5))
    game.close()
    game = new_game(world=tmp_path / "a.world")
    game.tick(2)
    assert player(game).noclip and game.position == Vec3(0.5, 20, 0.5)


def test_the_key_gives_way_to_a_plugin(game):
    game.world.resource(Input).add_action("ink", "n")
    tap(game, "n")
    assert not player(game).noclip


@pytest.mark.parametrize("noclip", [False, True])
def test_a_room_is_seen_through_the_rock(new_game, noclip):
    game = new_game(radius=3)
    game.voxels.fill((-9, 30, -20), (9, 50, -19), "air")
    game.voxels.fill((-9, 30, -21), (9, 50, -21), "lava")
    game._run.app.remove_plugin("ecsworld.block_ticks")
    player(game).flying, player(game).noclip = True, noclip
    game.teleport((0.5, 40, 0.5), (0.5, 41.62, -30))
    game.settle()
    red, _, blue = game.screenshot()[9, 16, :3].tolist()
    assert (red > blue + 60) == noclip
