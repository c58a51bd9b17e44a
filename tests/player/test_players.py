"""Any number of players, each by its own Intent."""

import math

import pytest
from manual import saved, snippet
from support import hold, tap

from ecsworld import BlockBroken, BlockEdit, BlockPlaced, Blocks, BlockUsed, Stage, Vec3
from ecsworld.components import Body, Camera, ChunkLoader, Controlled, Hotbar, Intent, Name, Player, Transform

FAR = 5000.5, 64, -7000.5


@pytest.fixture
def game(new_game):
    game = new_game(draw=False)
    game.tick()
    return game


def spawn(game, at=FAR, **view):
    entity = game.world.spawn(Player(**view), Body(), intent := Intent(), Hotbar(), Transform(at), ChunkLoader(2))
    game.settle()
    game.tick()
    return entity, intent


def feet(game, entity):
    return Vec3(game.world.get(entity, Transform).position)


def eye(game):
    ((_, (_, transform)),) = game.world.query(Camera, Transform)
    return transform.position


def test_a_scripted_player_walks_as_far_as_the_keys_take_the_first(game):
    other, intent = spawn(game)
    intent.move = (0, 0, -1)
    hold(game, "w", ticks=600)
    assert game.position.z < -40
    assert math.dist(feet(game, other) - Vec3(*FAR), game.position - Vec3(0.5, 64, 0.5)) < 1e-6


def test_keys_and_the_mouse_reach_only_the_controlled_player(game):
    other, intent = spawn(game, (4.5, 64, 0.5), pitch=-80)
    game.move_mouse(100, 0)
    hold(game, "w", "space", "3", "f", "mouse_left", ticks=20)
    assert (feet(game, other), intent) == (Vec3(4.5, 64, 0.5), Intent())
    assert (game.world.get(other, Player), game.world.get(other, Hotbar)) == (Player(pitch=-80), Hotbar())
    assert game.world.get(game.player, Hotbar).selected == 2 and game.position.z < 0


@pytest.mark.parametrize(("move", "speed"), [((0.5, 0, 0), 2.25), ((30, 0, 0), 4.5), ((1, 9, 0), 4.5)])
def test_the_length_of_move_is_the_share_of_full_speed(game, move, speed):
    other, intent = spawn(game)
    intent.move = move
    game.tick(60)
    assert game.world.get(other, Body).velocity.x == pytest.approx(speed, abs=0.01)
    assert feet(game, other).y == 64 and intent.move == Vec3(*move)


def test_a_scripted_player_flies_by_move_and_not_by_jumping_twice(game):
    other, intent = spawn(game)
    for jump in (True, False, True, False):
        intent.jump = jump
        game.tick(2)
    assert feet(game, other).y > 64 and not game.world.get(other, Player).flying
    game.world.get(other, Player).flying, intent.move = True, (0, 1, 0)
    game.tick(60)
    assert feet(game, other).y > 72


def test_each_player_digs_builds_and_uses_where_it_aims_and_the_events_say_who(new_game):
    events = []

    def mod(app):
        app.resource(Blocks).add("bell", texture="gold", on_use=lambda world, cell: None)
        for kind in (BlockEdit, BlockBroken, BlockPlaced, BlockUsed):
            app.on(kind, events.append)

    game = new_game(plugins=[mod], draw=False)
    digger, digs = spawn(game, pitch=-89)
    builder, builds = spawn(game, (-900.5, 64, 0.5), pitch=-40)
    ringer, rings = spawn(game, (900.5, 64, 0.5))
    game.voxels.set((900, 65, -2), "bell")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1.5))
    digs.dig = builds.use = rings.use = True
    tap(game, "mouse_left")
    game.tick(10)
    assert [(type(event), event.by, event.position) for event in events] == [
        *((kind, game.player, (0, 63, -2)) for kind in (BlockEdit, BlockBroken)),
        *((kind, digger, (5000, 63, -7001)) for kind in (BlockEdit, BlockBroken)),
        *((kind, builder, (-901, 64, -2)) for kind in (BlockEdit, BlockPlaced)),
        (BlockUsed, ringer, (900, 65, -2)),
    ]
    assert game.voxels.get((-901, 64, -2)) == "oak_planks"
    game.tick(60)
    assert feet(game, digger).y < 62 and sum(isinstance(event, BlockUsed) for event in events) == 1


def test_a_block_that_two_players_dig_at_once_breaks_once(new_game):
    broken = []
    game = new_game(plugins=[lambda app: app.on(BlockBroken, broken.append)], draw=False)
    for _, intent in [spawn(game, pitch=-40) for _ in range(2)]:
        intent.dig = True
    game.tick()
    assert [event.block for event in broken] == ["grass"]


def test_a_handler_may_despawn_a_player_who_is_about_to_dig(new_game):
    others = []

    def despawn_all(world, _):
        for entity in others:
            world.despawn(entity)

    game = new_game(plugins=[lambda app: app.on(BlockEdit, despawn_all)], draw=False)
    others += [spawn(game, (x, 64, 0.5), pitch=-89)[0] for x in (4.5, 8.5)]
    for entity in others:
        game.world.get(entity, Intent).dig = True
    game.tick()
    assert [game.voxels.get((x, 63, 0)) for x in (4, 8)] == ["air", "grass"]


def test_undo_leaves_what_other_players_build(game):
    _, intent = spawn(game, (8.5, 64, 0.5), pitch=-40)
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1.5))
    intent.use = True
    tap(game, "mouse_right")
    intent.use = False
    assert [game.voxels.get((x, 64, -2)) for x in (0, 8)] == ["oak_planks"] * 2
    tap(game, "z")
    tap(game, "z")
    assert [game.voxels.get((x, 64, -2)) for x in (0, 8)] == ["air", "oak_planks"]


def test_control_and_the_camera_pass_to_another_player(game):
    first, (other, _) = game.player, spawn(game)
    game.press("w")
    game.tick(10)
    game.world.remove(first, Controlled)
    game.world.add(other, Controlled())
    game.tick(60)
    assert game.player == other and game.position.z < FAR[2] - 3 and eye(game).x == FAR[0]
    assert game.world.get(first, Intent) == Intent() and -1 < feet(game, first).z < 0
    game.world.get(first, Intent).move = (1, 0, 0)
    game.tick(600)
    assert feet(game, first).x > 40 and feet(game, first).y == 64


def test_with_nobody_controlled_the_camera_follows_the_first_player(game):
    spawn(game)
    game.world.remove(game.player, Controlled)
    game.world.get(game.player, Intent).move = (1, 0, 0)
    hold(game, "w", ticks=30)
    assert game.position.z == 0.5 and eye(game).x > 2


def test_a_plugin_changes_what_the_keys_ask_for(new_game):
    def no_jumping(world, dt):
        for _, (intent,) in world.query(Intent):
            intent.jump = False

    game = new_game(plugins=[lambda app: app.add_system(no_jumping, Stage.INPUT)], draw=False)
    hold(game, "w", "space", ticks=10)
    assert game.position.y == 64 and game.position.z < 0.3


def by_key(game):
    tap(game, "f")


def by_double_tap(game):
    for _ in range(2):
        tap(game, "space")
        game.tick()


def by_assignment(game):
    game.world.get(game.player, Player).flying = True


def by_rescue(game):
    game.teleport((0.5, -200, 0.5))


@pytest.mark.parametrize("take_off", [by_key, by_double_tap, by_assignment, by_rescue])
@pytest.mark.parametrize("may_fly", [True, False])
def test_may_fly_decides_every_way_of_flying(game, take_off, may_fly):
    player = game.world.get(game.player, Player)
    player.may_fly = may_fly
    take_off(game)
    game.tick()
    hold(game, "space", ticks=60)
    assert (player.flying, game.position.y > 70) == (may_fly, may_fly)


def test_a_move_that_is_not_a_direction_is_refused(game):
    other, intent = spawn(game)
    with pytest.raises(ValueError, match="An intent's move must be three finite numbers"):
        intent.move = (1, 0)
    intent.move.x = math.nan
    with pytest.raises(Exception, match=f"entity {other}'s Intent"):
        game.tick()


def test_players_are_saved_with_their_intents_and_who_has_control(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world", draw=False)
    game.world.get(game.player, Player).may_fly = False
    game.world.remove(game.player, Controlled)
    game.world.get(game.player, Intent).sneak = True
    _, intent = spawn(game, (40.5, 64, 0.5), yaw=30, reach=3)
    intent.move = (1, 0, 0)
    game.world.add(spawn(game)[0], Controlled())
    game.close()

    game = new_game(world=tmp_path / "a.world", draw=False)
    first, walker, controlled = game.world.query(Player, Intent, ChunkLoader, Hotbar)
    assert [entity for entity, _ in game.world.query(Controlled)] == [controlled[0]] and game.position == Vec3(*FAR)
    assert (first[1][0].may_fly, first[1][1]) == (False, Intent(sneak=True))
    assert walker[1][:3] == (Player(yaw=30, reach=3), Intent((1, 0, 0)), ChunkLoader(2))
    game.tick(30)
    assert feet(game, walker[0]).x > 42


def test_a_world_saved_with_nobody_in_control_opens_with_the_first_player_in_control(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world", draw=False)
    game.world.remove(game.player, Controlled)
    game.close()
    game = new_game(world=tmp_path / "a.world", draw=False)
    assert [entity for entity, _ in game.world.query(Controlled)] == [game.player]


def test_a_player_spawned_in_setup_is_not_saved_as_the_first(new_game, tmp_path):
    def early(app):
        app.world.spawn(Player(), Body(), Intent(), Transform((9.5, 64, 9.5)))

    game = new_game(world=tmp_path / "a.world", plugins=[early], draw=False)
    game.teleport((-5.5, 64, 0.5))
    game.close()
    game = new_game(world=tmp_path / "a.world", plugins=[early], draw=False)
    assert [transform.position.x for _, (_, transform) in game.world.query(Player, Transform)] == [9.5, -5.5]
    assert game.position.x == -5.5


def test_a_controlled_player_spawned_in_setup_makes_no_copies_and_takes_no_cutscene(new_game, tmp_path):
    def early(app):
        app.world.spawn(Controlled(), Transform((9.5, 64, 9.5)))

    for _ in range(3):
        game = new_game(world=tmp_path / "a.world", plugins=[early], draw=False)
        assert len(game.world.query(Player)) == 2
        for entity, _ in game.world.query(Controlled):
            game.world.remove(entity, Controlled)
        assert game.position.x == 0.5
        game.close()


@pytest.mark.parametrize("controlled", [True, False])
def test_the_first_player_stays_despawned_only_if_another_has_control(new_game, tmp_path, controlled):
    game = new_game(world=tmp_path / "a.world", draw=False)
    game.world.despawn(game.player)
    game.world.spawn(Name("heir"), Player(reach=20), Body(height=0.9), Intent(), Transform((3.5, 64, 0.5)))
    game.world.add(game.player, *[Controlled()] * controlled)
    for _ in range(2):
        game.close()
        game = new_game(world=tmp_path / "a.world", draw=False)
        found = [(name.value, it.reach, body.height) for _, (name, it, body) in game.world.query(Name, Player, Body)]
        assert found == [("player", 6, 1.8)] * (not controlled) + [("heir", 20, 0.9)]
        assert [name.value for _, (name, _) in game.world.query(Name, Controlled)] == [found[0][0]]


def test_a_scene_gives_the_new_components(new_game, tmp_path):
    table = '[[props]]\nmodel = "ecsworld:sheep"\nposition = [900, 64, 0]\ncomponents.ChunkLoader = { radius = 1 }\n'
    scene = saved(tmp_path / "a.toml", table + "components.Intent = { move = [1, 0, 0], jump = true }\n")
    game = new_game(scene=scene, draw=False)
    game.tick(20)
    sheep, _ = game.world.query(Player)[0]
    assert feet(game, sheep).x > 900.5 and feet(game, sheep).y > 64.5


def test_the_helper_of_the_manual_digs_its_way_to_you_and_is_saved_once(new_game, tmp_path):
    options = {"plugins": [saved(tmp_path / "helper.py", snippet("players.md", "def spawn_helper"))], "draw": False}
    game = new_game(world=tmp_path / "a.world", **options)
    game.voxels.fill((-9, 64, -5), (9, 65, -5), "bricks")
    game.tick(240)
    _, (_, helper) = game.world.query(Player, Transform)[1]
    assert helper.position.z > -3 and helper.position.y == 64 and game.voxels.get((0, 65, -5)) == "air"
    game.close()
    assert len(new_game(world=tmp_path / "a.world", **options).world.query(Player)) == 2
