"""Avatar, and the model and height of a scene's [player]."""

import pytest
from characters import character
from live_scenes import Live
from render_fixtures import cube, model
from support import hold

from ecsworld import EcsworldError, Props, Vec3
from ecsworld.components import Animation, Body, Camera, Collider, Follow, Intent, Name, Parent, Player, Prop, Transform
from ecsworld.components.player import Aim, Avatar
from ecsworld.props.table import PrimitiveTable

SCENE = '[player]\nmodel = "character.glb"\n'


@pytest.fixture
def live(tmp_path, new_game):
    character(tmp_path)
    return Live(tmp_path, new_game)


def clip(game):
    return game.world.get(game.player, Animation).clip


def ahead(game, entity=None):
    return tuple(game.world.get(entity or game.player, Transform).rotation * Vec3(0, 0, 1))


def red_share(game):
    red, green, _ = game.screenshot().reshape(-1, 3).T.astype(int)
    return (red > 2 * green + 50).mean()


def test_the_clips_follow_the_gait(live):
    game, seen = live.open(SCENE), []
    for keys, ticks in (((), 5), (("w",), 5), (("w", "ctrl"), 5), (("space",), 2), ((), 30), ((), 20)):
        hold(game, *keys, ticks=ticks)
        seen.append(clip(game))
    assert seen == ["Idle", "Walk", "Run", "Jump", "Jump", "Idle"]


def test_a_missing_clip_falls_back_on_the_nearest(live):
    character(live.folder, clips={"Walking_A": 1})
    game = live.open(SCENE)
    assert clip(game) == ""
    hold(game, "w", "ctrl", "space", ticks=5)
    assert clip(game) == "Walking_A"


def test_it_turns_smoothly_the_way_it_walks_or_is_told(live):
    game = live.open(SCENE)
    avatar = game.world.get(game.player, Avatar)
    assert ahead(game) == pytest.approx((0, 0, -1), abs=1e-6)
    hold(game, "d", ticks=2)
    assert tuple(avatar.facing) == pytest.approx((1, 0, 0), abs=1e-6)
    assert 0.1 < ahead(game)[0] < 0.9
    avatar.facing = 0, 5, 2
    game.tick(60)
    assert (tuple(avatar.facing), ahead(game)) == ((0, 0, 1), pytest.approx((0, 0, 1), abs=0.01))


def test_a_one_shot_keeps_its_clip_and_its_facing_until_it_ends(live):
    game = live.open(SCENE)
    game.world.get(game.player, Animation).play("attack")
    game.press("d")
    game.tick(25)
    assert (clip(game), ahead(game)[0]) == ("attack", pytest.approx(0, abs=1e-6))
    game.tick(10)
    assert clip(game) == "Walk"


@pytest.mark.parametrize(("keys", "height"), [("", 1.8), ("height = 0.9", 0.9)])
def test_the_model_the_body_and_the_eye_have_one_height(live, keys, height):
    model(cube((0, 7, 0), 3)).write(live.folder / "character.glb")
    game = live.open(SCENE + keys)
    box = game.world.resource(PrimitiveTable).boxes[0]
    assert (box[1], box[4]) == pytest.approx((64, 64 + height))
    assert game.world.get(game.player, Body).height == height
    assert game.world.get(game.player, Player).eye_height == pytest.approx(0.9 * height)
    live.look((0.5, 64, -1))
    assert game.world.get(game.player, Aim).hit.voxel is not None


def test_it_is_seen_only_from_outside(live):
    character(live.folder, clips={}, doubleSided=True)
    game = live.open(SCENE)
    hand = game.world.resource(Props).node(game.player, "shape")
    game.world.spawn(Prop(live.folder / "box.glb"), Transform((0, 0.1, 0.6), scale=0.2), Parent(hand))
    assert red_share(game) == 0
    camera = game.world.spawn(Camera(), Transform((0.5, 65, 5)))
    assert 0.02 < red_share(game) < 0.5
    game.world.add(camera, Follow(distance=0))
    assert red_share(game) == 0


def test_it_follows_edits_to_the_scene(live):
    game = live.open("")
    character(live.folder, "other.glb", {"Idle_2": 1})
    for text, expected in ((SCENE, "Idle"), ('[player]\nmodel = "other.glb"\nheight = 1', "Idle_2")):
        live.save(text)
        assert clip(game) == expected
    assert game.world.get(game.player, Body).height == 1
    live.save("[player]\n")
    assert (game.world.query(Prop), game.world.get(game.player, Body).height, live.said()) == ([], 1.8, "")


def test_a_save_keeps_the_facing_and_yields_to_the_scene(live):
    game = live.open(SCENE + "height = 1", world=live.folder / "a.world")
    hold(game, "d", ticks=5)
    game.close()
    game = live.open(SCENE + "height = 2", world=live.folder / "a.world")
    assert (len(game.world.query(Prop)), game.world.get(game.player, Body).height) == (1, 2)
    assert ahead(game) == pytest.approx((1, 0, 0), abs=0.01)
    game.close()
    game = live.open("", world=live.folder / "a.world")
    assert (game.world.query(Prop), game.world.get(game.player, Body).height) == ([], 1.8)


def test_any_player_can_have_one_and_it_is_saved_once(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    for x in (-1, 1):
        game.world.spawn(Transform((4 * x, 64, 4)), Intent((x, 0, 0)), Avatar(height=1.2))
    game.tick(5)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    game.tick(5)
    found = [(ahead(game, it)[0], animation.clip) for it, (_, animation) in game.world.query(Prop, Animation)]
    assert found == [(pytest.approx(x, abs=0.01), "walk") for x in (-1, 1)]


def test_a_scenes_prop_keeps_its_own_model_and_size(live):
    game = live.open('[[props]]\nname = "bob"\nmodel = "character.glb"\nscale = 2\ncomponents.Avatar = {}\n')
    bob = live.find("bob")
    assert (game.world.get(bob, Animation).clip, game.world.get(bob, Transform).scale.x) == ("Idle", 2)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('model = "charactor.glb"', "Did you mean 'character.glb'"),
        ('model = "broken.glb"', "broken.glb"),
        ("height = 0", "player.height"),
        ('model = "odd.glb"', "has no clip with"),
    ],
)
def test_check_covers_the_keys(ecsworld, live, keys, words):
    (live.folder / "broken.glb").write_bytes(b"glTF")
    character(live.folder, "odd.glb", {"Take 1": 1})
    live.path.write_text(f"[player]\n{keys}\n")
    said = ecsworld("check", "scene.toml").err
    assert words in said
    assert said.count("scene.toml:2") == 1


@pytest.mark.parametrize("fields", [{"model": 3}, {"height": 0}, {"facing": "north"}])
def test_bad_values_are_refused(fields):
    with pytest.raises(EcsworldError, match=f"An Avatar's {next(iter(fields))}"):
        Avatar(**fields)


def test_an_avatar_that_goes_puts_back_what_it_replaced_also_after_a_save(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    own = Prop("ecsworld:sheep"), Collider("box"), Transform((3, 64, 3), scale=2)
    game.world.spawn(Name("other"), Intent(), *own, Avatar("ecsworld:hero", height=0.9))
    game.tick(2)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    world = game.world
    world.remove(other := world.resource(Props).find("other"), Avatar)
    game.tick(2)
    assert "sheep" in str(world.get(other, Prop).model) and world.get(other, Collider).shape == "box"
    assert world.get(other, Transform).scale == Vec3(2) and world.get(other, Body).height > 1
