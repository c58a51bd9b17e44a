"""Which creatures stay, and what the far ones do."""

from creature_steps import define, places, put_wild, simulate, spawn_for, travel, upkeep_for

from ecsworld import Creatures, Daytime, GameMode
from ecsworld.components import Animation, Creature, DroppedItem, Health, Hunter, Label, Loot, NavAgent, Wander
from ecsworld.components.creatures import Parked, PoseRate
from ecsworld.props.placement import Placement

HOME, AWAY = (0.5, 64, 0.5), (400.5, 64, 0.5)


def fence(game, x, z, side):
    game.voxels.fill((x - side, 64, z - side), (x + side, 64, z + side), "oak_fence")
    game.voxels.fill((x - side + 1, 64, z - side + 1), (x + side - 1, 64, z + side - 1), "air")


def test_walking_about_leaves_no_trail_of_creatures(game):
    define(game, most=3)
    for x in range(0, 600, 100):
        travel(game, (x, 64, 0))
        assert places(game) == []
        spawn_for(game, 6)
        assert 0 < len(places(game)) <= 3


def test_the_named_the_penned_and_those_put_there_stay_through_a_journey_and_a_reopening(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    fence(game, 8, 8, 3)
    put_wild(game, "sheep", (8.5, 64, 8.5))
    game.world.add(put_wild(game, "hen", (-5, 64, 5)), Label("Henrietta"))
    game.world.resource(Creatures).spawn("goat", (-5, 64, -5))
    travel(game, AWAY)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    upkeep_for(game, 2)
    assert len(game.world.query(Parked)) == 3
    travel(game, HOME)
    assert [creature.name for _, (creature,) in game.world.query(Creature, without=Parked)] == ["sheep", "hen", "goat"]


def test_an_animal_outside_a_pen_or_in_an_open_one_goes_as_does_one_whose_kind_has_labels(new_game):
    game = new_game(radius=3)
    wanted = [True]
    define(game, run_if=lambda world: wanted[0])
    define(game, "tagged", [Label("Wolf")], run_if=lambda world: wanted[0])
    fence(game, 6, 6, 3)
    fence(game, -6, 6, 3)
    game.voxels.set((-6, 64, 3), "air")
    penned = put_wild(game, "blob", (6.5, 64, 6.5))
    for name, place in (("blob", (-5.5, 64, 6.5)), ("blob", (0.5, 64, 6.5)), ("tagged", (0.5, 64, -6))):
        put_wild(game, name, place)
    wanted[0] = False
    simulate(game, 2.2)
    assert game.world.query(Creature) == [(penned, (Creature("blob"),))]


def test_a_parked_creature_is_not_animated_and_a_distant_one_is_posed_on_every_fourth_frame(new_game):
    game = new_game(radius=2)
    sheep = game.world.resource(Creatures).spawn("sheep", (0.5, 64, 35))
    game.settle()
    simulate(game, 1.1)

    def poses():
        return len({game.tick() or game.world.get(sheep, Placement).playback for _ in range(9)})

    game.tick(4)
    assert game.world.try_get(sheep, PoseRate) and poses() == 3
    travel(game, AWAY)
    time = game.world.get(sheep, Animation).time
    assert poses() == 1 and game.world.get(sheep, Animation).time == time
    travel(game, (0.5, 64, 30))
    assert poses() == 9


def test_a_creature_whose_plugin_is_missing_does_nothing_and_is_kept(new_game, tmp_path):
    def wolves(app):
        app.resource(Creatures).add("wolf", [Hunter(), Wander(), Health()], most=0)

    game = new_game(world=tmp_path / "a.world", plugins=[wolves])
    game.world.add(game.player, Health())
    put_wild(game, "wolf", (3, 64, 0.5))
    game.close()
    game = new_game(world=tmp_path / "a.world")
    simulate(game, 2)
    assert game.world.get(game.player, Health).points == 20 and [tuple(it) for it in places(game)] == [(3, 64, 0.5)]
    travel(game, AWAY)
    travel(game, HOME)
    game.close()
    game = new_game(world=tmp_path / "a.world", plugins=[wolves])
    simulate(game, 2)
    assert game.world.query(NavAgent) and game.world.get(game.player, Health).points < 20


def test_daylight_and_the_mode_drive_off_wild_ones_with_no_loot(game):
    game.world.resource(Daytime).hours = 23
    define(game, components=[Health(), Hunter(), Loot({"dirt": 1})], when="dark", mode="creative", most=0)
    game.voxels.fill((4, 50, 4), (6, 52, 6), "air")
    outside, in_a_cave = (put_wild(game, "blob", (5.5, y, 5.5)) for y in (64, 50))
    put_there = game.world.resource(Creatures).spawn("blob", (3, 64, 3))
    simulate(game, 2)
    assert game.world.alive(outside)
    game.world.resource(Daytime).hours = 7
    simulate(game, 2)
    assert [entity for entity, _ in game.world.query(Creature)] == [in_a_cave, put_there]
    game.world.resource(GameMode).name = "survival"
    simulate(game, 2)
    assert [entity for entity, _ in game.world.query(Creature)] == [put_there] and not game.world.query(DroppedItem)
