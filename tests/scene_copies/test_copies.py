"""Copies as entities, and what edits to the scene do to them."""

from copied_scenes import Coin, by_place, coins, places, repeat, scatter, table
from live_scenes import box, prop
from manual import snippet

from ecsworld import Started
from ecsworld.components import Light, Material, Name, Parent, Primitive, Prop, Transform

COIN = {"components.Coin": "{ value = 5 }"}
ROW = prop("row", position=[2, -6], repeat=repeat((3, 1, 1), (2, 0, 0)), **COIN)
LAMP = table("lights", parent='"row"', position=[0, 2, 0])


def test_repeat_steps_along_the_worlds_axes_and_each_copy_rests_on_its_own_ground(live):
    step = table("blocks", **{"from": [4, 64, -9], "to": [9, 64, 0], "block": '"stone"'})
    game = live.open(step + prop(position=[2, -6], rotation=90, height=2, repeat=repeat((2, 2, 1), (3, 2, 0))))
    assert places(game) == [(2, 64, -6), (5, 65, -6), (2, 66, -6), (5, 67, -6)]
    assert {transform.scale.y for _, (_, transform) in game.world.query(Prop, Transform)} == {2}


def test_under_a_parent_it_steps_along_the_parents_axes_and_children_are_copied(live):
    base = table("entities", name='"base"', position=[10, 70, 0], rotation=90)
    game = live.open(base + prop("row", parent='"base"', repeat=repeat((2, 1, 1), (3, 0, 0))) + LAMP)
    assert places(game) == [(10, 70, 0), (10, 70, -3)] and places(game, Light) == [(10, 72, 0), (10, 72, -3)]
    assert [name.value for _, (name, _) in game.world.query(Name, Prop)] == ["row", "row"]


def test_a_childs_height_is_in_blocks_whatever_size_its_scattered_parent_has(live):
    box(live.folder / "nest.glb")
    game = live.open(
        prop("tree", scatter=scatter(5), height=[2, 6]) + prop(model='"nest.glb"', parent='"tree"', height=1)
    )
    nests = by_place(game, model="nest.glb").values()
    assert [round(game.world.get(nest, Transform).world_matrix[1].y, 9) for nest in nests] == [1] * 5


def test_hooks_and_handlers_of_started_find_every_copy_in_its_place(live):
    seen, counts = [], []

    def watch(app):
        app.on_add(Coin, lambda world, entity, _: seen.append(world.get(entity, Transform).position.x))
        app.on(Started, lambda world, _: counts.append(len(world.query(Coin))))

    game = live.open(ROW, plugins=[coins, watch])
    first, second, _ = (coin for _, (coin,) in game.world.query(Coin))
    assert (seen, counts) == ([2, 4, 6], [3]) and first.owners is not second.owners and first.value == 5


def test_each_copy_carves_levels_and_hides(live, caplog):
    pits = prop(position=[4.5, 62, 0.5], carve="true", repeat=repeat((2, 1, 1), (3, 0, 0)))
    pads = prop(position=[0, 66, 30], level_ground="true", repeat=repeat((2, 1, 1), (40, 0, 0)), hide='"lid"')
    game = live.open(pits + pads)
    assert [game.voxels.get((x, 62, 0)) for x in (4, 5, 7)] == ["air", "dirt", "air"]
    assert [game.voxels.get((x, 65, 30)) for x in (0, 20, 40)] == ["grass", "air", "grass"]
    assert live.pinned().count("props[1].hide") == 1


def test_copies_follow_the_ground_whether_the_scene_or_the_game_changes_it(live):
    game = live.open(ROW, plugins=[coins])
    live.save(ROW + prop("house", position=[4, 66, -6], level_ground="true", scale=8))
    assert [y for _, y, _ in places(game, Coin)] == [66] * 3
    game.world.get(live.find("house"), Transform).position.y = 68
    game.tick(2)
    assert [y for _, y, _ in places(game, Coin)] == [68] * 3


def test_an_edit_changes_only_what_differs(live):
    trees = prop(position=[30, 0], scatter=scatter())
    game = live.open(ROW + trees, plugins=[coins])
    before, parts = by_place(game), game.world.query(Primitive)
    game.world.get(before[2, 64, -6], Coin).owners.append("me")
    live.save(
        trees + ROW.replace("[3,", "[4,").replace("5 }", '6 }\nmaterial.color = "blue"').replace('"row"', '"line"')
    )
    after = by_place(game)
    assert before.items() < after.items() and len(after) == 24 and game.world.query(Primitive)[:23] == parts
    assert [coin for _, (coin, _) in game.world.query(Coin, Material)] == [Coin(6, ["me"]), *[Coin(6)] * 3]
    assert live.find("line") == before[2, 64, -6]


def test_undoing_an_edit_brings_back_what_the_game_had_done(live):
    game = live.open(ROW + LAMP, plugins=[coins])
    first, second, third = by_place(game).values()
    game.world.despawn(second)
    game.world.get(third, Coin).value = 9
    game.world.get(third, Transform).position.z = 3
    game.world.get(game.world.children(third)[0], Light).range = 2
    edits = ROW.replace("[3,", "[1,"), ROW.replace("[2, -6]", "[9, 9]"), prop("row", **COIN), ROW.replace("row", "x")
    for text in (*(each + LAMP for each in edits[:3]), edits[3], "# Nothing"):
        live.save(text)
        live.save(ROW + LAMP)
        assert by_place(game) == {(2, 64, -6): first, (6, 64, 3): third}, text
        assert game.world.get(third, Coin).value == 9
        assert {link.entity: light.range for _, (light, link) in game.world.query(Light, Parent)} == {
            first: 12,
            third: 2,
        }


def test_copies_leave_and_return_with_their_parent(live):
    text = prop("base", position=[0, 70, -9]) + prop(parent='"base"', repeat=repeat((2, 1, 1), (2, 0, 0)), **COIN)
    game = live.open(text, plugins=[coins])
    before = by_place(game, Coin)
    live.save("# Nothing")
    assert game.world.query(Prop) == []
    live.save(text)
    assert by_place(game, Coin) == before


def test_a_model_that_is_saved_again_is_measured_again(live):
    game = live.open(prop(height=2, repeat=repeat((2, 1, 1), (2, 0, 0))), draw=True)
    box(live.folder / "box.glb", size=(1, 4, 1))
    live.wait()
    assert [transform.scale.y for _, (_, transform) in game.world.query(Prop, Transform)] == [0.5, 0.5]


def test_children_count_towards_the_limit(live, ecsworld):
    live.path.write_text(prop("row", repeat=repeat((1000, 1, 600), (1, 0, 1))) + LAMP)
    assert "lights[0].parent: That makes 1,200,000 copies" in ecsworld("check", "scene.toml").err


def test_the_manuals_examples(live):
    game = live.open(snippet("levels.md", "one for each post") + snippet("levels.md", "gate_zone"))
    assert [len(places(game, model=f"{name}.glb")) for name in ("lantern_post", "haystack")] == [12, 40]
    assert len(game.world.query(Light, Parent)) >= 12 and live.place("gate_zone") == (0, 64, -6)
