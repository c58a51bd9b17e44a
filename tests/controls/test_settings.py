"""Settings and keys: the file, and the screens that change it."""

from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from menu_steps import click, keys, texts, top

from ecsworld.components import Camera, Player
from ecsworld.controls.settings_file.document import parse
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.app import App
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.time import Time
from ecsworld.ecs.schedule import Stage
from ecsworld.errors import EcsworldError
from ecsworld.launch import Launch, build_app
from ecsworld.menus.keys_menu import KeySlot
from ecsworld.sandbox import PARTS, add_sandbox
from ecsworld.testing import Game

TEXT = """# Réglages
radius = 9  # the laptop's limit
quality = "medium"
invert_look = true

[keys]
# Not installed here.
detonate = ["x", "mouse_back"]
forward = "z"
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home" / "settings.toml"


@pytest.fixture
def start(file):
    """Makes apps of only the parts that the file concerns."""
    with ExitStack() as apps:

        def make():
            app = App()
            apps.callback(app.close)
            add_sandbox(app, without=set(PARTS) - {"core", "controls"})
            app.resource(Preferences).open()
            return app

        yield make


def wait(app):
    for _ in range(4):
        app.run_stages(Stage.INPUT, Stage.INPUT, 0.25)


def pinned(app):
    return " ".join(message.text for message in app.resource(Hud).messages if message.pinned)


@pytest.mark.parametrize(
    ("encoding", "ending", "case"),
    [
        ("utf-8", "\n", str),
        ("utf-8-sig", "\r\n", str),
        ("utf-16", "\r\n", str),
        ("cp1252", "\n", str),
        ("utf-8", "\n", str.upper),
    ],
)
def test_a_file_is_read_and_changed_however_it_was_saved(file, start, encoding, ending, case):
    file.write_bytes(case(TEXT).replace("\n", ending).encode(encoding))
    app = start()
    assert app.resource(Settings) == Settings(radius=9, radius_chosen=True, quality="medium", invert_look=True)
    assert app.resource(Input).keys("forward") == ("z", "pad_left_up")
    app.resource(Preferences).choose("radius", 7)
    app.resource(Preferences).bind("forward", ("i", "ù", "pad_left_up"))
    wait(app)
    expected = case(TEXT).replace("9", "7").replace(case('"z"'), '["i", "ù"]').replace("TRUE", "true")
    assert file.read_bytes() == expected.replace("\n", ending).encode()
    assert [path.name for path in file.parent.iterdir()] == ["settings.toml"]


def test_a_key_may_be_written_as_a_letter_and_its_accent(file, start):
    file.write_text('[keys]\nforward = "u\u0300"', "utf-8")
    assert start().resource(Input).keys("forward") == ("\u00f9", "pad_left_up")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("volume = 0.2\nradius = ", "Line 2"),
        ("```toml\nvolume = 0.2\n```", "Remove the lines of backticks"),
        ('texture_pack = "C:\\Users\\me\\pack"', "a backslash starts an escape"),
        ("volume = 0,5", "Write a decimal with a point"),
        ("volume = 0.2\nvolume = 0.3", "It is given twice. Remove one. "),
        pytest.param("#" * (2**20 + 1), "over the limit of 1 MiB", id="too large"),
        ("volume = 0.2\nradius = 900", "from 1 to 64"),
        ("volume = 70", "from 0 to 1"),
        ("volume = nan", "finite"),
        ("radius = true", "whole number"),
        ("horizon = 20000", "up to 16384"),
        ('vsync = "no"', "true or false"),
        ("radius = 3\nRADIUS = 4", "twice"),
        ('[keys]\njump = "spcae"', "Did you mean 'space'"),
        ("[keys]\nvsync = false", "Settings go above"),
        ("keys = 3", "[keys]"),
        ("\0\1\2", "not a text file"),
    ],
)
def test_a_bad_file_is_named_and_left_alone_and_defaults_are_used(file, start, caplog, text, cause):
    file.write_text(text)
    app = start()
    assert (app.resource(Settings), app.resource(Input).chosen) == (Settings(), {})
    assert str(file) in pinned(app) and cause in pinned(app) and cause in caplog.text
    app.resource(Preferences).choose("volume", 0.5)
    wait(app)
    assert app.resource(Settings).volume == 0.5
    app.close()
    assert file.read_text() == text


def test_values_in_quotes_mean_the_same(tmp_path):
    choices, _ = parse(b'radius = "16"\nvolume = "0.5"\nvsync = "False"\ntexture_pack = "64"', tmp_path)
    assert choices.settings == {"radius": 16, "volume": 0.5, "vsync": False, "texture_pack": "64"}


def test_edits_by_hand_apply_while_playing_and_mend_a_bad_file(file, start, caplog):
    file.write_text("volume = ")
    app = start()
    app.resource(Preferences).choose("vsync", False)
    file.write_text("# Quiet\nvolume = 0.1\nfov = 90\nvolme = 1\n")
    wait(app)
    assert app.resource(Settings) == Settings(volume=0.1, field_of_view=90, vsync=False) and not pinned(app)
    assert "Did you mean 'volume'" in caplog.text
    assert file.read_text() == "# Quiet\nvolume = 0.1\nfov = 90\nvolme = 1\nvsync = false\n"


def test_a_new_setting_goes_above_the_keys_and_a_reset_keeps_comments(file, start):
    file.write_text(TEXT, encoding="utf-8")
    app = start()
    for name, value in {"volume": 0.25, "radius": None, "quality": None}.items():
        app.resource(Preferences).choose(name, value)
    app.resource(Preferences).bind("forward", None)
    app.close()
    assert start().resource(Settings) == Settings(volume=0.25, invert_look=True, radius_chosen=True)
    assert start().resource(Input).chosen == {"detonate": ("x", "mouse_back")}
    assert all(comment in file.read_text("utf-8") for comment in ("Réglages", "laptop's limit", "Not installed"))


def test_a_file_that_cannot_be_written_is_reported_and_tried_again(file, start, caplog):
    file.write_text("volume = 0.2\n")
    file.chmod(0o444)
    app = start()
    app.resource(Preferences).choose("volume", 0.9)
    wait(app)
    assert "read-only" in pinned(app) and app.resource(Settings).volume == 0.9
    file.chmod(0o644)
    app.close()
    assert file.read_text() == "volume = 0.9\n"


def test_flags_beat_the_file_and_are_not_written_to_it(file):
    file.write_text("radius = 9\n")
    app = build_app(Launch(radius=3, quality="high", personal=True))
    assert app.resource(Settings).radius == 3
    app.resource(Preferences).choose("volume", 0.5)
    app.close()
    assert file.read_text() == "radius = 9\nvolume = 0.5\n"


@pytest.mark.parametrize(
    ("personal", "plugin", "text", "flag", "expected"),
    [
        (True, None, "radius = 9", None, (16384, False)),
        (False, None, "horizon = 512", None, (0, True)),
        (False, 700, "", None, (700, True)),
        (True, 16384, "", None, (16384, True)),
        (True, 700, "horizon = 0", None, (0, True)),
        (True, 700, "horizon = 512", 0, (0, True)),
    ],
)
def test_the_horizon_comes_from_the_flag_the_file_or_a_plugin(file, personal, plugin, text, flag, expected):
    def setup(app):
        app.resource(Settings).horizon = plugin

    file.write_text(text)
    without = set(PARTS) - {"core", "controls"}
    launch = Launch(plugins=[setup] if plugin else [], without=without, personal=personal, horizon=flag)
    with closing(build_app(launch)) as app:
        assert (app.resource(Settings).horizon, app.resource(Settings).horizon_chosen) == expected
    assert file.read_text() == text


def test_a_chosen_horizon_is_kept_in_the_file_until_it_is_reset(file, start):
    app = start()
    app.resource(Preferences).choose("horizon", 2048)
    wait(app)
    assert file.read_text() == "horizon = 2048\n" and start().resource(Settings) == Settings(horizon=2048)
    app.resource(Preferences).choose("horizon", None)
    wait(app)
    assert file.read_text() == "" and app.resource(Settings) == Settings()


@pytest.mark.parametrize("own_app", [False, True])
def test_a_test_game_has_the_horizon_that_it_is_given_and_else_none(own_app):
    def horizon(**options):
        with Game(app=App() if own_app else None, draw=False, **options) as game:
            return game.world.resource(Settings).horizon

    assert (horizon(), horizon(horizon=300)) == (0, 300)
    for wrong in (-1, 16385, 512.0, True, "far"):
        with pytest.raises(EcsworldError, match="The horizon is a whole number of blocks"):
            horizon(horizon=wrong)


def test_chosen_keys_outlast_their_plugin(file, start):
    def tnt(app):
        app.resource(Input).add_action("Detonate", "t")
        app.resource(Input).rebind("forward", "up")

    file.write_text(TEXT, encoding="utf-8")
    app = start()
    for _ in range(2):
        app.add_plugin(tnt)
        assert [app.resource(Input).keys(name)[0] for name in ("Detonate", "forward")] == ["x", "z"]
        app.remove_plugin("tnt")


@pytest.mark.draws
def test_the_settings_screen_applies_at_once_and_a_test_game_has_no_file(file, new_game):
    file.write_text(TEXT, encoding="utf-8")
    game = new_game(size=(400, 300))
    assert not game.world.resource(Settings).invert_look
    keys(game, "escape", "down", "enter")
    click(game, "Field of view", along=0.4)
    keys(game, "right", "right")
    click(game, "Inverted look")
    assert game.world.query(Camera)[0][1][0].field_of_view == 40 and game.world.resource(Time).paused
    keys(game, "escape", "escape")
    ((_, (player,)),) = game.world.query(Player)
    pitch = player.pitch
    game.move_mouse(0, 100)
    game.tick()
    assert player.pitch == pytest.approx(pitch - 12)

    keys(game, "escape")
    for label in ("Settings", "Reset all", "Reset", "Done", "Quit"):
        click(game, label)
    reset = game.world.resource(Settings)
    assert not reset.horizon_chosen and replace(reset, radius=12, horizon=16384) == Settings()
    assert game.world.resource(Screen).closing
    game.close()
    assert file.read_text("utf-8") == TEXT


def slot(game, action, number=0, pad=False):
    slots = [each for each in top(game).root.walk() if isinstance(each, KeySlot)]
    return next(each for each in slots if (each.input_action.name, each.number, each.pad) == (action, number, pad))


@pytest.mark.draws
def test_rebinding_conflicts_azerty_and_reset(new_game):
    def tnt(app):
        app.resource(Input).add_action("light_fuse", "t")

    game = new_game(plugins=[tnt], size=(400, 300))
    actions = game.world.resource(Input)
    keys(game, "escape")
    click(game, "Keys")
    assert {"tnt", "Light fuse"} <= set(texts(game)) and top(game).status.text == ""

    click(game, slot(game, "light_fuse"))
    keys(game, "f")
    assert actions.keys("light_fuse") == ("f",) and top(game).status.text == "In conflict: F"
    assert slot(game, "fly").tooltip == "F also does: Light fuse."
    click(game, slot(game, "light_fuse", 2))
    keys(game, "mouse_left", "left", "left", "delete", "enter", "escape")
    assert actions.keys("light_fuse") == ("mouse_left",)
    click(game, "Reset")
    assert actions.chosen == {} and "Reset" not in texts(game)

    click(game, slot(game, "pause"))
    keys(game, "escape", "delete")
    assert actions.keys("pause") == ("escape", "pad_start")

    click(game, "AZERTY")
    click(game, "Replace")
    assert [actions.keys(name)[0] for name in ("forward", "left", "back", "right")] == list("zqsd")
    assert top(game).status.text == ""
    click(game, "Reset all")
    click(game, "Replace")
    assert actions.chosen == {}
