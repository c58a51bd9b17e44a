"""What a world keeps of the copies and the entities of its scene."""

import sqlite3
from contextlib import closing

import pytest
from copied_scenes import Coin, Seeker, by_place, coins, places, repeat, scatter, table
from live_scenes import Live, prop

from ecsworld import Started
from ecsworld.components import Light, Material, Parent, Prop, Transform, Wander

COINS = prop("coin", scatter=scatter(30), **{"components.Coin": "{ value = 5 }"})


class Saved(Live):
    def play(self, text=None, *plugins):
        if hasattr(self, "game"):
            self.game.close()
        return self.open(text, world=self.folder / "a.world", plugins=[coins, *plugins])

    def rows(self):
        self.game.close()
        with closing(sqlite3.connect(self.folder / "a.world")) as database:
            found = database.execute("SELECT entity, name FROM components WHERE entity NOT IN ('world', 'player')")
            return [*found, *database.execute("SELECT page, name FROM arrays")]


@pytest.fixture
def saved(tmp_path, new_game):
    return Saved(tmp_path, new_game)


def test_untouched_copies_cost_the_save_nothing(saved):
    saved.play(COINS + table("lights", parent='"coin"'))
    assert len(saved.play().world.query(Coin)) == 30 and saved.rows() == []


def test_what_the_game_did_lasts_through_reopening_and_edits(saved):
    removed = []

    def count(app):
        app.on_remove(Coin, lambda *_: removed.append(1))

    game = saved.play(COINS)
    game.save()
    (gone, a), (_, b), (rich, c), (blue, d), (bare, e), *_ = by_place(game).items()
    game.world.despawn(a)
    game.world.get(b, Transform).position = 50, 70, 50
    game.world.get(c, Coin).owners.append("me")
    game.world.add(d, Material("blue"))
    game.world.remove(e, Coin)
    before = set(places(game))
    edited = prop(position=[40, 0]) + COINS.replace("30", "40").replace('"coin"', '"gold"').replace("5 }", "7 }")
    for text, total, value in ((None, 29, 5), (None, 29, 5), (edited, 40, 7)):
        world, found = (game := saved.play(text, count)).world, by_place(game)
        assert len(found) == len(world.query(Prop)) == total and before <= found.keys() and gone not in found
        assert world.get(found[rich], Coin) == Coin(value, ["me"]) and world.get(found[blue], Material).color == (
            0,
            0,
            1,
        )
        assert world.try_get(found[bare], Coin) == (Coin(7) if text else None) and not removed


@pytest.mark.parametrize("between_runs", [False, True])
@pytest.mark.parametrize("edit", [COINS.replace("30", "2"), COINS.replace("12", "20"), "# Nothing"])
def test_data_waits_while_an_edit_leaves_its_copy_out(saved, edit, between_runs):
    game = saved.play(COINS)
    *_, (gone, a), (rich, b) = by_place(game).items()
    game.world.despawn(a)
    game.world.get(b, Coin).value = 9
    game.world.spawn(Coin(100), Transform((0, 3, 0)), Parent(b))
    saved.play(edit) if between_runs else saved.save(edit)
    saved.play()
    assert {coin.value for _, (coin,) in saved.world.query(Coin)} <= {5}
    saved.save(COINS)
    for _ in range(2):
        found = by_place(saved.game)
        assert len(found) == 29 and gone not in found and saved.world.get(found[rich], Coin).value == 9
        assert [link.entity for _, (_, link) in saved.world.query(Coin, Parent)] == [found[rich]]
        saved.play()


def test_a_reference_to_an_untouched_copy_is_kept(saved):
    game = saved.play(prop(scatter=scatter()))
    place, tree = list(by_place(game).items())[7]
    game.world.spawn(Seeker(tree))
    ((_, (seeker,)),) = saved.play().world.query(Seeker)
    assert seeker.target == by_place(saved.game)[place]


def test_references_find_a_copy_and_its_child_that_were_absent_at_the_start(saved):
    game = saved.play(COINS)
    *_, (place, coin) = by_place(game).items()
    child = game.world.spawn(Coin(100), Transform(), Parent(coin))
    for target in (coin, coin, child):
        game.world.spawn(Seeker(target))
    saved.play(COINS.replace("30", "2"))
    saved.save(COINS)
    for _ in range(2):
        coin = by_place(saved.game)[place]
        (child,) = (it for it in saved.world.children(coin) if saved.world.try_get(it, Coin))
        assert [seeker.target for _, (seeker,) in saved.world.query(Seeker)] == [coin, coin, child]
        saved.play()


def test_a_child_is_saved_apart_from_its_parent(saved):
    game = saved.play(prop("post", repeat=repeat((3, 1, 1), (2, 0, 0))) + table("lights", parent='"post"'))
    game.world.despawn(by_place(game)[0, 64, 0])
    game.world.get(by_place(game, Light)[2, 64, 0], Light).range = 3
    game = saved.play()
    ranges = {place[0]: game.world.get(lamp, Light).range for place, lamp in by_place(game, Light).items()}
    assert ranges == {2: 3, 4: 12}


def test_a_marker_that_a_started_handler_despawns_is_there_at_the_next_start(saved):
    counts = []

    def use_markers(world, _):
        counts.append(len(markers := world.query(Coin)))
        world.despawn_many([entity for entity, _ in markers])

    for _ in range(2):
        saved.play(
            table("entities", scatter=scatter(4), **{"components.Coin": "{}"}), lambda app: app.on(Started, use_markers)
        )
    assert counts == [4, 4]


def test_scattered_sheep_wander_and_are_where_they_were_left(saved):
    game = saved.play(prop(model='"ecsworld:sheep"', scatter=scatter(3, 8), **{"components.Wander": "{}"}))
    start = places(game, Wander)
    game.tick(400)
    left = places(game, Wander)
    assert len(set(left) - set(start)) >= 2
    game.close()
    game = saved._new_game(scene=saved.path, world=saved.folder / "a.world", plugins=[coins])
    assert places(game, Wander) == left


def test_an_entity_keeps_its_data_and_its_place_through_a_rename(saved):
    marker = table("entities", name='"gate"', position=[3, 4], **{"components.Coin": "{}"})
    still = table("entities", name='"well"', position=[9, 9], **{"components.Coin": "{}"})
    game = saved.play(marker + still)
    game.world.get(saved.find("gate"), Coin).value = 4
    game.world.get(saved.find("gate"), Transform).position.y = 80
    hill = table("blocks", **{"from": [0, 64, 3], "to": [10, 65, 10], "block": '"stone"'})
    game = saved.play(hill + still + marker.replace("gate", "door"))
    assert game.world.get(saved.find("door"), Coin).value == 4
    assert (saved.place("door"), saved.place("well")) == ((3, 80, 4), (9, 66, 9))
