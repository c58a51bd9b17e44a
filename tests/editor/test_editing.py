"""Prop mode, by its keys."""

import shutil
import stat

import numpy as np
import pytest
from desktop import Desktop
from live_scenes import Live, box, prop
from support import frame, hold, linux_only, tap

from ecsworld import Hud, Input
from ecsworld.components import Collider, Hotbar, Light, Prop, Transform
from ecsworld.components.props import Fitting
from ecsworld.editor.editor import Editor
from ecsworld.files.names import on_disk
from ecsworld.scene import demo
from ecsworld.ui.canvas import Canvas

CRATE = prop("crate", position="[0.5, -4.5]  # by the door", height=1)
OTHER = prop("other", position=[9, 9])


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def edit(live, text=CRATE, *keys, **options):
    live.open(text, **options)
    press(live, "tab", *keys)


def press(live, *keys):
    for key in keys:
        *modifiers, key = key.split("+")
        for modifier in modifiers:
            live.game.press(modifier)
        tap(live.game, key)
        for modifier in modifiers:
            live.game.release(modifier)


@pytest.mark.draws
def test_the_unsaved_marker_shows_its_own_keys_when_a_plugin_has_an_action_called_save(live, monkeypatch):
    labels = []
    monkeypatch.setattr(Canvas, "label", lambda self, x, y, text, *args, **options: labels.append(text))
    edit(live, CRATE, "l", plugins=[lambda app: app.resource(Input).add_action("save", "f5")])
    assert "scene.toml · unsaved · Ctrl S" in labels


@pytest.mark.draws
def test_aiming_highlights_a_prop_even_without_a_collider(live):
    def no_panels(app):
        """Their text is golden too."""
        app.remove_system("hud")
        app.remove_system("editor_hud")

    game = live.open(CRATE + 'collider = "none"', size=(160, 90), plugins=[no_panels])

    def golden():
        red, green, blue = np.moveaxis(frame(game)[30:60, 65:95].astype(int), -1, 0)
        return ((red > 200) & (green > 150) & (blue < 140)).sum()

    assert golden() == 0
    press(live, "tab")
    assert live.world.resource(Editor).selected == live.find("crate")
    assert golden() > 20


def test_blocks_and_the_hotbar_are_left_alone_until_the_mode_is_left(live):
    edit(live)
    live.look((0.5, 64, -1.5))
    bar = live.world.get(live.game.player, Hotbar)
    before = list(bar.slots), bar.selected
    press(live, "mouse_right", "mouse_left", "e", "wheel_up", "mouse_right")
    assert (bar.slots, bar.selected) == before
    assert [live.game.voxels.get((0, y, -2)) for y in (63, 64)] == ["grass", "air"]
    press(live, "tab", "mouse_left")
    assert live.game.voxels.get((0, 63, -2)) == "air"


def test_edits_keep_their_form_and_are_undone_step_by_step(live):
    text = f"# My village\n{CRATE}# The end\n"
    edit(live, text, "i", "l", "ctrl+l", "q", "wheel_up", "equal")
    assert live.place("crate") == (0.8, 64, -4.75) and live.path.read_text() == text
    press(live, "ctrl+s")
    assert live.path.read_text() == text.replace("0.5, -4.5", "0.8, -4.75").replace("= 1\n", "= 1.1\nrotation = 30\n")
    live.wait()
    assert live.game.position.z == 0.5, "saving is no step backwards"
    press(live, *["ctrl+z"] * 6, "y", "shift+z", "z", "z", "ctrl+s")
    assert live.path.read_text() == text and live.place("crate") == (0.5, 64, -4.5)
    hold(live.game, "o", ticks=40)
    live.game.tick()
    assert live.place("crate")[1] >= 65
    press(live, "z")
    assert not live.world.resource(Editor).document.unsaved


@pytest.mark.draws
def test_a_prop_is_carried_at_the_crosshair_with_its_children(live):
    edit(live, CRATE + prop("lid", parent='"crate"', position=[0, 1, 0], scale=0.5), "mouse_left")
    entity = live.find("crate")
    live.look((3.03, 64, -2))
    assert live.place("lid") == (3, 65, -2)
    press(live, "mouse_right")
    assert live.place("crate") == (0.5, 64, -4.5)
    press(live, "mouse_left")
    live.look((-2, 64, -6))
    press(live, "e", "mouse_left", "ctrl+s")
    assert live.find("crate") == entity and live.on_disk()[0]["position"] == [-2, -6]
    assert live.on_disk()[0]["rotation"] == 345
    press(live, "z")
    assert live.place("crate") == (0.5, 64, -4.5)


def test_a_carried_prop_neither_levels_nor_collides_until_it_is_put_down(live):
    edit(live, CRATE + "level_ground = true", "mouse_left")
    entity = live.find("crate")
    live.look((0.5, 64, 0.4))
    live.game.tick(10)
    assert tuple(live.game.position) == (0.5, 64, 0.5) and not live.world.get(entity, Fitting).levels_ground
    live.look((3, 64, -2))
    press(live, "mouse_left")
    assert live.world.get(entity, Fitting).levels_ground and live.world.try_get(entity, Collider) is None


def test_a_child_moves_in_blocks_whatever_its_parent_and_stands_on_props(live):
    table = prop("table", position=[5, 64, 0], rotation=90, scale=[2, 1, 2])
    edit(live, table + prop("cup", parent='"table"', position=[2.25, 0, -2.25]), "l")
    assert live.place("cup") == (0.75, 64, -4.5)
    press(live, "mouse_left")
    live.look((4.5, 65, 0.5))
    press(live, "mouse_left")
    assert live.place("cup") == (4.5, 65, 0.5)


@pytest.mark.draws
def test_duplicating_and_deleting_take_the_family(live):
    text = CRATE + '[[lights]]\nparent = "crate"\n'
    edit(live, text, "c", "ctrl+s")
    assert [(each["name"], each["position"]) for each in live.on_disk()][1] == ("crate-2", [1.75, -4.5])
    assert len(live.world.query(Light)) == 2
    press(live, "delete", "delete", "ctrl+s")
    assert live.path.read_text() == text and len(live.world.query(Light)) == 1
    press(live, "z")
    assert live.place("crate-2") == (1.75, 64, -4.5)


def test_dropped_files(live):
    game = live.open("")
    live.look((2, 64, -3))
    (live.folder / "notes.txt").write_text("hello")
    (live.folder / "cut.glb").write_bytes(b"glTF")
    tap(game, "escape")
    game.drop_file(box(live.folder / "my models" / on_disk("tür.glb"), size=(90, 180, 90)))
    game.drop_file(live.folder / "box.glb")
    game.drop_file(live.folder / "notes.txt")
    game.drop_file(live.folder / "cut.glb")
    game.tick()
    assert "notes.txt is not a model" in live.said() and "cut.glb" in live.said()
    press(live, "ctrl+s")
    assert live.on_disk() == [
        {"name": "tür", "model": "my models/tür.glb", "position": [2, -3], "height": 2},
        {"name": "box", "model": "box.glb", "position": [6, -3]},
    ]
    assert live.world.get(live.find("tür"), Transform).scale.y == pytest.approx(2 / 180)


@linux_only
def test_saving_keeps_the_link_the_permissions_and_the_line_endings(live):
    real = live.folder / "real.toml"
    real.write_bytes(f"# café\n{CRATE}".replace("\n", "\r\n").encode("utf-16"))
    real.chmod(0o640)
    live.path.symlink_to(real)
    edit(live, None, "q", "ctrl+s")
    assert live.path.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640
    assert real.read_bytes() == f"# café\n{CRATE[:-1]}rotation = 15\n\n".replace("\n", "\r\n").encode()
    real.chmod(0o440)
    press(live, "q", "ctrl+s")
    assert "read-only" in live.said() and "rotation = 30" in (live.folder / "scene.unsaved.toml").read_text("utf-8")
    assert not list(live.folder.glob(".*"))


@pytest.mark.parametrize("noticed", [True, False])
def test_a_change_from_outside_is_merged_and_never_undone(live, noticed):
    edit(live, CRATE, "l")
    outside = f"# New\n{OTHER}{CRATE}rotation = 45\n"
    live.path.write_text(outside)
    if noticed:
        live.wait()
    press(live, "ctrl+s")
    assert live.path.read_text() == outside.replace("[0.5,", "[0.75,")
    press(live, "z", "ctrl+s")
    assert live.path.read_text() == outside and live.place("other") == (9, 64, 9)


def test_in_a_conflict_the_file_wins_and_the_edits_are_set_aside(live, caplog):
    edit(live, CRATE, "l", "q")
    live.save(CRATE.replace("0.5,", "7,"))
    assert live.place("crate") == (7, 64, -4.5) and "scene.unsaved.toml" in live.said()
    assert "[0.75, -4.5]" in (live.folder / "scene.unsaved.toml").read_text("utf-8")
    live.path.write_text("[[props")
    press(live, "ctrl+s")
    assert live.path.read_text() == "[[props" and "Not saved" in live.said()
    live.save(CRATE)
    press(live, "ctrl+s")
    assert live.on_disk()[0]["rotation"] == 15


def test_the_bundled_scene_is_saved_as_the_users_own(live, monkeypatch):
    assets, data = live.folder / "assets", live.folder / "data"
    live.path = assets / "demo" / "scene.toml"
    box(assets / "demo" / "box.glb")
    monkeypatch.setattr(demo, "ASSETS", assets)
    monkeypatch.setattr(demo, "BUNDLED", live.path)
    monkeypatch.setenv("ECSWORLD_HOME", str(data))
    assert demo.default_scene() == live.path
    edit(live, CRATE, "q", "ctrl+s", "q", "ctrl+s")
    own = data / "demo" / "scene.toml"
    assert demo.default_scene() == own and "rotation = 30" in own.read_text() and live.path.read_text() == CRATE
    first = live.game
    edit(live, None, "e", "ctrl+s")
    assert "rotation = 30" in own.read_text() and "rotation = 345" in own.with_name("scene-2.toml").read_text()
    shutil.rmtree(assets)
    own.write_text(CRATE + OTHER)
    first.tick(30)
    assert len(first.world.query(Prop)) == 2 and not any(each.pinned for each in first.world.resource(Hud).messages)


@linux_only
@pytest.mark.slow
def test_in_the_window_keys_edit_files_drop_and_closing_saves(tmp_path):
    box(tmp_path / "box.glb")
    scene = tmp_path / "scene.toml"
    scene.write_text(prop("crate", position=[0.5, 245, -2]))
    with Desktop(tmp_path) as desktop:
        desktop.launch("scene.toml", "--size", "320x180", "--quality", "low")
        desktop.find_window()
        desktop.after_frames()

        def red():
            red, green, _ = desktop.pixels()[95:100, 165:170].mean(axis=(0, 1))
            return red > 180 and green < 60

        desktop.until(red)
        for key in ("Tab", "q", "ctrl+s", "equal"):
            desktop.do(f"key {key}")
            desktop.after_frames()
        assert scene.read_text().endswith("rotation = 15\n\n")
        assert not desktop.drop(b"some words", b"text/plain")
        assert desktop.drop(box(tmp_path / "new box.glb").as_uri().encode() + b"\r\n")
        desktop.until(lambda: desktop.do("key ctrl+s") or 'model = "new box.glb"' in scene.read_text())
        # It is turned while carried, and never put down.
        for action in ("click 1", "key e"):
            desktop.do(action)
            desktop.after_frames()
        desktop.click_close()
        assert desktop.exit_status() == 0 and "Saved scene.toml" in desktop.output()
    assert "rotation = 15\nscale = 1.1\n" in scene.read_text() and "rotation = 345" in scene.read_text()
