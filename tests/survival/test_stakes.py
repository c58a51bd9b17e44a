import pytest
from survival_steps import bag, everything, health, hold, look_at, lying, tally, tap, use

from ecsworld import Creatures, Damage, Daytime, Died, Items, Recipes, Stack, Vec3, Voxels
from ecsworld.components import AtBlock, Body, Creature, Health, Inventory, MapMarker, Prop, Transform
from ecsworld.survival.tables import table


def graves(game):
    return [at.position for _, (at, _, _) in game.world.query(AtBlock, MapMarker, Inventory)]


def die(game):
    game.world.emit(Damage(game.player, 99))
    game.tick()


@pytest.mark.parametrize(
    ("height", "ground", "lost"), [(3, "grass", 0), (10, "grass", 7), (10, "hay", 2), (15, "water", 0)]
)
def test_a_fall_hurts_by_its_height_and_the_landing(game, height, ground, lost):
    game.voxels.set((0, 63, 0), ground)
    game.teleport((0.5, 64 + height, 0.5))
    game.tick(80)
    assert game.position.y <= 64 and health(game).points == 20 - lost


def test_a_teleport_ends_a_fall(game):
    game.teleport((0.5, 200, 0.5))
    game.tick(60)
    game.teleport((0.5, 64, 0.5))
    game.tick(3)
    assert health(game).points == 20


def test_drowning_starts_when_the_breath_is_gone(game):
    game.voxels.fill((0, 58, 0), (0, 63, 0), "water")
    game.voxels.set((0, 59, 0), "kelp")
    game.teleport((0.5, 58, 0.5))
    game.tick(14 * 60)
    assert health(game).points == 20
    game.tick(3 * 60)
    assert 14 <= health(game).points <= 16


def test_lava_kills_and_the_grave_is_on_dry_ground(new_game):
    causes = []
    game = new_game(mode="survival", plugins=[lambda app: app.on(Died, lambda it: causes.append(it.cause))])
    game.voxels.fill((6, 62, -2), (10, 63, 2), "lava")
    hold(game, "diamond", 3)
    game.teleport((8.5, 62, 0.5))
    game.tick(4 * 60)
    ((x, y, z),) = graves(game)
    assert (causes, game.voxels.get((x, y, z)), game.voxels.get((x, y - 1, z))) == (["lava"], "grave", "grass")
    assert "You burned in lava" in game.hud_text() and f"{x}, {y}, {z}" in game.hud_text()
    assert (game.position.x, health(game).points, everything(game)) == (0.5, 20, {"diamond": 3})


def test_you_wake_at_your_bed_and_the_grave_gives_all_back_in_place(new_game, tmp_path):
    with new_game(mode="survival", world=tmp_path / "w.world") as game:
        game.voxels.set((0, 64, -3), "bed")
        use(game, (0.5, 64.3, -2.5))
        bag(game).slots[4], bag(game).slots[30] = things = Stack("iron_axe", wear=9), Stack("apple", 7)
        game.teleport((12.5, 64, 0.5))
        game.world.emit(Damage(game.player, 99))
    game = new_game(world=tmp_path / "w.world")
    game.tick()
    assert graves(game) == [(12, 64, 0)] and not any(bag(game).slots)
    assert abs(game.position.x - 0.5) <= 1 and -5 < game.position.z < -1
    game.teleport((12.5, 64, 2.5))
    use(game, (12.5, 64.1, 0.5))
    assert (bag(game).slots[4], bag(game).slots[30]) == things
    assert (graves(game), game.voxels.get((12, 64, 0)), everything(game)) == ([], "air", tally(things))


def test_a_grave_keeps_what_does_not_fit_and_a_second_death_makes_another(game):
    for _ in range(2):
        bag(game).add("sand", 36 * 64)
        game.teleport((6.5, 64, 0.5))
        die(game)
    assert len(graves(game)) == 2
    bag(game).add("dirt", 35 * 64)
    game.teleport((6.5, 64, 2.5))
    use(game, (6.5, 64.1, 0.5))
    assert (bag(game).count("sand"), everything(game)["sand"], len(graves(game))) == (64, 72 * 64, 2)


def test_with_no_room_for_a_grave_the_things_are_dropped(game):
    hold(game, "diamond")
    game.voxels.fill((10, 10, -10), (30, 30, 10), "stone")
    game.world.get(game.player, Transform).position = 20, 20, 0
    game.world.emit(Damage(game.player, 99))
    game.tick()
    assert everything(game) == {"diamond": 1}


def test_a_blow_hurts_by_the_weapon_twice_a_second(game):
    sheep = game.world.spawn(Prop("ecsworld:sheep"), Body(gravity=0), Transform((0.5, 64, -2)), target := Health(30))
    game.settle()
    hold(game, "iron_sword")
    look_at(game, game.world.get(sheep, Transform).position + Vec3(0, 0.6, 0))
    game.press("mouse_left")
    game.tick(20)
    assert (target.points, bag(game).slots[0].wear, lying(game)) == (23, 1, {})


def test_a_struck_player_is_knocked_back_unless_just_woken(game):
    attacker = game.world.spawn(Transform((0.5, 64, -1)))
    game.world.emit(Damage(game.player, 3, attacker))
    game.tick(20)
    assert health(game).points == 17 and game.position.z > 1
    die(game)
    game.world.emit(Damage(game.player, 3, attacker))
    assert health(game).points == 20


def test_hints_follow_what_the_player_has_and_end_with_the_first_night(game):
    def hud_at(hours):
        game.world.resource(Daytime).hours = hours
        game.tick(60)
        return game.hud_text()

    assert "Hold the left button on a tree" in hud_at(9)
    bag(game).add("birch_log", 5)
    assert "Press E to craft" in hud_at(20) and "Press E to craft" in hud_at(9)
    bag(game).add("stone_pickaxe")
    assert "Dig steps" in (text := hud_at(17)) and "Night is coming" in text
    game.world.resource(Daytime).hours = 20
    assert "Walls and doors" in hud_at(20)
    assert "The night is over" in (text := hud_at(6.5)) and "Dig steps" not in text


def test_hints_name_a_gamepads_buttons_and_tell_the_hurt_to_eat(game):
    tap(game, "pad_b")
    assert "Hold RT on a tree" in game.hud_text()
    health(game).points = 8
    assert "Only food heals. Take some in hand, and press LT." in game.hud_text()


def test_the_logs_and_stone_that_the_hints_ask_for_make_all_that_they_name(game):
    from_hints = {name: count for step in table("hints")["steps"] for name, count in step["until"].items()}
    for item, count in {"oak_log": from_hints["#logs"], "cobblestone": from_hints["#stone"], "white_wool": 3}.items():
        bag(game).add(item, count)
    named = ["workbench", "stick", "wooden_pickaxe", "stone_sword", "furnace", "coal", "torch", "bed"]
    assert [it for it in ["oak_planks"] * 4 + named if not game.world.resource(Recipes).craft(bag(game), it)] == []


def test_a_death_names_the_killer_and_no_wild_hunter_waits_where_you_wake(game):
    near, far, placed = (game.world.resource(Creatures).spawn("gloomling", (x, 64, 0)) for x in (8, 30, -8))
    for wild in (near, far):
        game.world.get(wild, Creature).wild = True
    game.world.resource(Daytime).hours = 22
    game.teleport((30, 64, 3))
    game.world.emit(Damage(game.player, 99, far, cause=game.world.get(far, Creature).name))
    game.tick()
    assert "A gloomling killed you" in game.hud_text()
    assert [*map(game.world.alive, (near, far, placed))] == [False, True, True]


def test_being_hurt_reddens_the_edge_of_the_picture_for_a_moment(new_game):
    game = new_game(mode="survival", size=(64, 36), radius=1)

    def redness():
        pixels = game.screenshot().astype(int)
        return [int(pixels[y, x, 0] - pixels[y, x, 2]) for y, x in ((0, 0), (15, 32))]

    game.tick()
    corner, middle = redness()
    game.world.emit(Damage(game.player, 1))
    game.tick()
    assert redness()[0] > corner + 80 and redness()[1] == pytest.approx(middle, abs=5)
    game.tick(40)
    assert redness()[0] == pytest.approx(corner, abs=15)


def test_creatures_drop_the_built_in_items_whose_names_a_plugin_has_taken(new_game):
    def take_names(app):
        for name in ("raw_meat", "ember", "silk"):
            app.resource(Items).add(name, "red")

    game = new_game(mode="survival", plugins=[take_names])
    for name in ("boar", "skitter") * 3:
        game.world.emit(Damage(game.world.resource(Creatures).spawn(name, (9, 64, 9)), 99))
    assert set(lying(game)) == {"ecsworld:raw_meat", "ecsworld:silk"}


def test_a_far_creature_has_no_land_generated_for_it(game, monkeypatch):
    game.world.resource(Creatures).spawn("boar", (900, 64, 0))
    asked, get = [], Voxels.get
    monkeypatch.setattr(Voxels, "get", lambda self, at: asked.append(at[0]) or get(self, at))
    game.tick(40)
    assert 900 not in asked
