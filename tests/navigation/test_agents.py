"""A NavAgent's fields and states, in code, in scenes and in saves; and Navigation.path."""

import math

import pytest
from gltf_fixtures import CORPUS, needs_corpus
from manual import saved, snippet
from navigation_fixtures import Walker, ring

from ecsworld import App, EcsworldError, Mesh, Navigation, Time, Vec3, add_parts
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Animation, Body, Name, NavAgent, Parent, Prop, Transform, Wander, Zone
from ecsworld.navigation.agent_table import AgentTable


def test_it_is_idle_without_a_target_and_when_its_target_is_despawned(game):
    walker = Walker(game, (5, 64, 5), None)
    game.tick(5)
    assert walker.agent.state == "idle"
    walker.agent.target = prey = game.world.spawn(Transform((-9, 64, 5)))
    game.tick(20)
    assert walker.agent.state == "moving" and walker.feet.x < 4.5
    game.world.despawn(prey)
    game.tick(10)
    assert walker.agent.state == "idle" and walker.body.velocity == Vec3()


@pytest.mark.parametrize("target", ["no Transform", (5, 90, 5), (5, 30, 5), (5000, 64, 5)], ids=str)
def test_a_target_that_is_nowhere_to_stand_blocks_it(game, target):
    walker = Walker(game, (5, 64, 5), game.world.spawn(Name("idea")) if target == "no Transform" else target)
    game.tick(5)
    assert walker.agent.state == "blocked" and tuple(walker.feet) == (5, 64, 5)


@pytest.mark.parametrize("y", [62.5, 64, 66.5])
def test_a_point_a_little_off_the_ground_counts_as_on_it(game, y):
    (walker := Walker(game, (5, 64, 5), (9, y, 5))).walk()
    assert walker.agent.state == "arrived"


def test_it_follows_a_point_that_is_changed_in_place_and_a_child_of_another_entity(game):
    walker = Walker(game, (5, 64, 5), (9, 64, 5))
    walker.walk()
    walker.agent.target.z = -5
    game.tick()
    walker.walk()
    assert math.dist(walker.feet, (9, 64, -5)) <= 1
    walker.agent.target = game.world.spawn(Transform((1, 0, 0)), Parent(game.world.spawn(Transform((-7, 64, -5)))))
    walker.walk()
    assert math.dist(walker.feet, (-6, 64, -5)) <= 1


def test_a_new_target_ends_arrived_at_once_but_the_same_one_does_not(game):
    (walker := Walker(game, (5, 64, 5), (6, 64, 5))).walk()
    walker.agent.target = 6.1, 64, 5
    assert walker.agent.state == "arrived"
    walker.agent.target = 12, 64, 5
    assert walker.agent.state == "moving"


def test_a_target_that_is_taken_away_and_given_back_between_steps_leaves_it_arrived(game):
    (walker := Walker(game, (2, 64, 2), game.player)).walk()
    walker.agent.target = None
    walker.agent.target = game.player
    game.tick()
    assert walker.agent.state == "arrived"


def test_a_giant_is_blocked_with_a_message_but_can_wander(game, caplog):
    sheep = game.world.spawn(place := Transform((8, 64, 8), scale=12), Prop("ecsworld:sheep"), Wander(speed=4))
    game.tick(600)
    assert math.dist(place.position, (8, 64, 8)) > 0.5
    game.world.despawn(sheep)
    (walker := Walker(game, (5, 64, 5), (15, 64, 5), width=32)).walk()
    assert walker.agent.state == "blocked" and "at most 8 wide" in caplog.text


def test_nothing_piles_up_once_the_last_agent_has_gone(game):
    walker = Walker(game, (5, 64, 5), None)
    game.tick()
    game.world.despawn(walker.entity)
    game.tick()
    game.world.spawn_many(100, Transform())
    game.tick()
    assert not game.world.resource(AgentTable)._touched and not game.world.resource(Bodies)._touched


def test_it_stops_when_its_agent_is_removed_and_a_knock_throws_it(game):
    walker = Walker(game, (5, 64, 5), (-9, 64, 5))
    game.tick(20)
    walker.body.velocity, before = (12, 0, 0), walker.feet
    game.tick(15)
    assert walker.feet.x > before.x + 1
    game.tick(30)
    game.world.remove(walker.entity, NavAgent)
    before = walker.feet
    game.tick(5)
    assert walker.feet == before


def test_speeds_and_sizes_of_0_are_harmless(game):
    still, speck = (
        Walker(game, (5, 64, 5), (9, 64, 5), speed=0),
        Walker(game, (5, 64, 8), (9, 64, 8), width=0, height=0),
    )
    speck.walk()
    assert (still.agent.state, tuple(still.feet), speck.agent.state) == ("moving", (5, 64, 5), "arrived")


@pytest.mark.parametrize(
    "options",
    [{"target": "player"}, {"target": (1, 2)}, {"target": (0, math.nan, 0)}, {"target": 1.5}, {"target": True},
     {"speed": -1}, {"speed": math.nan}, {"stop_distance": math.inf}, {"state": "lost"}],
    ids=str,
)  # fmt: skip
def test_a_bad_field_is_refused(options):
    with pytest.raises(EcsworldError, match=f"A NavAgent's {next(iter(options))}"):
        NavAgent(**options)


def test_a_target_spoilt_in_place_is_reported_once(game):
    walker = Walker(game, (5, 64, 5), (9, 64, 5))
    walker.agent.target.x = math.nan
    with pytest.raises(EcsworldError, match=f"entity {walker.entity}'s NavAgent holds NaN"):
        game.tick()
    game.tick()
    assert walker.agent.state == "idle"


def test_a_scene_gives_an_agent_and_a_zone_and_a_save_keeps_them(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(
        '[[props]]\nname = "sheep"\nmodel = "ecsworld:sheep"\nposition = [5, 5]\n'
        "components.NavAgent = { target = [-9, 64, 5], speed = 2 }\ncomponents.Zone = { size = [4, 3, 2] }\n"
    )
    game = new_game(scene=scene, world=tmp_path / "a.world")
    game.world.spawn(Name("hunter"), Transform((9, 64, -9)), NavAgent(game.player, stop_distance=2))
    game.tick(60)
    game.close()
    game = new_game(scene=scene, world=tmp_path / "a.world")
    found = {
        name.value: (entity, *parts) for entity, (name, *parts) in game.world.query(Name, NavAgent, Transform, Body)
    }
    (sheep, grazing, place, body), (_, hunting, _, _) = found["sheep"], found["hunter"]
    assert place.position.x == pytest.approx(3, abs=0.2) and 0.5 < body.width < 1
    assert (hunting.target, game.world.get(sheep, Zone).size) == (game.player, Vec3(4, 3, 2))
    game.tick(400)
    assert (grazing.state, hunting.state) == ("arrived", "arrived")


@needs_corpus
def test_a_characters_arms_do_not_widen_its_body(game):
    knight = game.world.spawn(Transform((5, 64, 5)), Prop(next((CORPUS / "kaykit-knight").glob("*.gl*"))), NavAgent())
    game.settle()
    game.tick()
    assert game.world.get(knight, Body).width < 1


def test_it_works_on_props_alone():
    app = App()
    add_parts(app, "navigation")
    app.resource(Time).lockstep = True
    app.world.spawn(Prop(Mesh.box((20, 2, 20))), Transform((0, -1, 0)))
    app.world.spawn(Prop(Mesh.box((6, 4, 1))), Transform())
    app.world.spawn(Transform((0, 0, 4)), agent := NavAgent((0, 0, -4)))
    for _ in range(300):
        app.tick()
    app.close()
    assert agent.state == "arrived"


def test_a_path_has_only_its_corners_and_sees_an_edit_at_once(game):
    path = game.world.resource(Navigation).path
    assert path((2, 64, 5), (9, 64, 5)) == [Vec3(2, 64, 5), Vec3(9, 64, 5)]
    ring(game, (7, 3), (11, 7))
    assert path((2, 64, 5), (9, 64, 5)) is None
    game.voxels.fill((9, 64, 3), (9, 65, 3), "air")
    assert 3 < len(path((2, 64, 5), (9, 64, 5))) < 9
    assert path((2, 64, 5), (9, 64, 5), width=1.2) is path((2, 64, 5), (9, 64, 5), height=2.2) is None
    assert path((2, 64, 5), (2, 64, 5)) == [Vec3(2, 64, 5)] * 2


@pytest.mark.parametrize(
    "options", [{"width": 0}, {"height": math.nan}, {"width": 1e6}, {"goal": (0, math.inf, 0)}], ids=str
)
def test_a_bad_argument_for_a_path_is_named(game, options):
    with pytest.raises(EcsworldError, match=next(iter(options))):
        game.world.resource(Navigation).path(**{"start": (0, 64, 0), "goal": (5, 64, 0)} | options)


def test_the_manuals_sheep_follow_the_player(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "flock.py", snippet("navigation.md", "def spawn_flock"))])
    game.tick(400)
    flock = [parts for _, parts in game.world.query(NavAgent, Animation)]
    assert [(agent.state, animation.clip) for agent, animation in flock] == [("arrived", "Idle")] * 12


def test_the_manuals_path(game):
    exec(snippet("navigation.md", "corners ="), names := {"world": game.world})
    assert names["corners"] == [Vec3(0, 64, 0), Vec3(20, 64, 5)]
