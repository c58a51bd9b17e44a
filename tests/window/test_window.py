"""The real window, keyboard and mouse, under Xvfb."""

import signal

import numpy as np
import pytest
from desktop import Desktop
from PIL import Image
from support import linux_only

pytestmark = [linux_only, pytest.mark.slow]


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop


def start_playing(desktop, size="640x360"):
    (desktop.folder / "bare.toml").write_text('[world]\nterrain = "void"\n\n[player]\nflying = false\n')
    desktop.launch("bare.toml", "--size", size)
    desktop.find_window()
    desktop.until(lambda: shows_the_platform_under_the_sky(desktop))
    return desktop.after_frames()


def shows_the_platform_under_the_sky(desktop):
    """True only if the view reaches the window's far corners: blue at the top right, brick at the bottom right."""
    pixels = desktop.pixels()
    top, bottom = pixels[:3, -60:].mean(axis=(0, 1)), pixels[-40:, -60:].mean(axis=(0, 1))
    return top[2] > max(top[0], 100) and bottom[0] > bottom[2] + 10


def turned_by(desktop, right, down):
    # The first motion after a capture only tells pyglet where the pointer is.
    desktop.do("mousemove_relative 1 0")
    before = desktop.after_frames()
    desktop.do(f"mousemove_relative -- {right} {down}")
    desktop.state_when(lambda state: state["yaw"] != before["yaw"])
    after = desktop.after_frames()
    return after["yaw"] - before["yaw"], after["pitch"] - before["pitch"]


def test_walking_looking_digging_and_the_function_keys(desktop):
    state = start_playing(desktop)
    assert (state["size"], state["yaw"], state["pitch"], state["paused"]) == ([640, 360], 0, -30, False)

    desktop.do("keydown w")
    desktop.state_when(lambda state: state["z"] < -3)
    desktop.do("keyup w")
    state = desktop.state_when(lambda state: not state["down"])
    assert (state["x"], state["y"]) == (0.5, 245)

    # 0.12 degrees a pixel. Twice round the window's width shows that the pointer never reaches its edge.
    for _ in range(6):
        assert turned_by(desktop, 200, 10) == pytest.approx((-24, -1.2))
    desktop.do("mousedown 1")
    desktop.state_when(lambda state: state["broken"])
    assert turned_by(desktop, -100, -25) == pytest.approx((12, 3))
    desktop.do("mouseup 1 key 4")
    desktop.state_when(lambda state: state["slot"] == 3 and not state["down"])
    desktop.do("click 5")
    desktop.state_when(lambda state: state["slot"] == 4)

    desktop.do("key F3")
    desktop.state_when(lambda state: state["debug"])
    desktop.do("key F2")
    desktop.until(lambda: "Saved" in desktop.output())
    (path,) = (desktop.folder / "Pictures").rglob("*.png")
    with Image.open(path) as image:
        assert image.size == (640, 360)

    desktop.click_close()
    assert (desktop.exit_status(), desktop.output().splitlines()[-1]) == (0, f"Saved {path}")


def test_escape_and_losing_the_focus_pause_and_free_the_mouse(desktop):
    start_playing(desktop)
    desktop.do("key Escape")
    desktop.state_when(lambda state: state["paused"])
    desktop.after_frames()
    desktop.do("mousemove 1300 800")
    assert desktop.pointer() == [1300, 800]

    desktop.do(f"mousemove --window {desktop.window} 50 300 click 1")
    desktop.state_when(lambda state: not state["paused"])
    state = desktop.after_frames()
    assert (state["yaw"], state["pitch"], state["broken"]) == (0, -30, 0)
    assert turned_by(desktop, 50, 0) == pytest.approx((-6, 0))

    desktop.do("keydown w keydown shift")
    desktop.state_when(lambda state: state["down"] == ["shift", "w"])
    desktop.focus_elsewhere()
    desktop.state_when(lambda state: state["paused"] and not state["down"])
    desktop.do(f"keyup w keyup shift windowfocus {desktop.window} key Escape")
    desktop.state_when(lambda state: not state["paused"])
    desktop.do("keydown w")
    desktop.state_when(lambda state: state["down"] == ["w"])


def test_the_menus_on_a_french_keyboard_from_settings_to_a_new_world(desktop):
    desktop.set_layout("fr")
    start_playing(desktop)
    desktop.do("key Escape")
    desktop.click("Settings")
    desktop.menu("Settings")
    desktop.do(f"mousemove --window {desktop.window} 220 180 click --repeat 6 5")
    desktop.state_when(lambda state: state["places"]["Full screen"][1] < 295)
    desktop.click("Full screen")
    desktop.state_when(lambda state: state["size"] == [1400, 900])
    desktop.click("Full screen")
    desktop.state_when(lambda state: state["size"] == [640, 360])
    desktop.click("Done")
    desktop.click("Keys")
    desktop.menu("Keys")
    desktop.do("key Return ugrave Escape")
    desktop.click("Worlds")
    desktop.click("New world")
    desktop.menu("New world")
    desktop.do("key dead_circumflex I l eacute ctrl+a ctrl+c End ctrl+v")
    desktop.state_when(lambda state: state["texts"] == ["ÎléÎlé", ""])
    desktop.do("key Return")
    desktop.state_when(lambda state: state["world"].endswith("ÎléÎlé.world"))
    desktop.until(lambda: shows_the_platform_under_the_sky(desktop))
    desktop.do("keydown ugrave")
    desktop.state_when(lambda state: state["z"] < 0)

    desktop.do(f"keyup ugrave windowunmap {desktop.window}")
    desktop.state_when(lambda state: state["paused"])
    assert desktop.after_frames(2)["drawn"] == desktop.after_frames(2)["drawn"]
    desktop.game.send_signal(signal.SIGTERM)
    assert desktop.exit_status() == 0
    (settings,) = desktop.folder.rglob("settings.toml")
    assert settings.read_text(encoding="utf-8") == 'full_screen = false\n\n[keys]\nforward = ["ù"]\n'


def test_a_key_is_released_whatever_shift_does_meanwhile(desktop):
    start_playing(desktop)
    desktop.do("keydown w keydown 2 keydown shift")
    desktop.state_when(lambda state: state["down"] == ["2", "shift", "w"])
    desktop.do("keyup w keyup 2 keyup shift")
    desktop.state_when(lambda state: not state["down"])
    desktop.do("keydown shift key 3 keyup shift")
    desktop.state_when(lambda state: state["slot"] == 2)


def test_the_view_fills_a_resized_window_and_does_not_turn(desktop):
    start_playing(desktop, "400x300")
    for size in ([900, 500], [301, 417]):
        desktop.do("windowsize {} {} {}".format(desktop.window, *size))
        desktop.state_when(lambda state, size=size: state["size"] == size)
        state = desktop.after_frames()
        assert shows_the_platform_under_the_sky(desktop)
        assert (state["yaw"], state["pitch"]) == (0, -30)
    desktop.do("mousemove_relative 1 0")
    assert desktop.after_frames()["pitch"] == -30
    for _ in range(3):
        assert turned_by(desktop, 50, 0) == pytest.approx((-6, 0))


@pytest.mark.parametrize(("dpi", "size"), [(192, [800, 600]), (144.0, [600, 450])])
def test_the_view_fills_the_window_on_a_high_density_display(desktop, dpi, size):
    desktop.set_dpi(dpi)
    assert start_playing(desktop, "400x300")["size"] == size
    assert list(desktop.pixels().shape[1::-1]) == size
    for _ in range(2):
        assert turned_by(desktop, 50, 0) == pytest.approx((-6, 0))


@pytest.mark.long
def test_the_first_start_shows_a_progress_screen_that_moves_resizes_and_closes(desktop):
    cache = desktop.folder / "cache"
    desktop.launch("--size", "400x300", ECSWORLD_CACHE_DIR=str(cache))
    desktop.find_window()
    desktop.until(lambda: "Compiling" in desktop.output())
    for _ in range(3):
        before = desktop.pixels()
        desktop.until(lambda before=before: not np.array_equal(desktop.pixels(), before))
    desktop.do(f"windowsize {desktop.window} 1000 700")
    desktop.until(lambda: desktop.pixels()[250:400, 420:600].min(axis=2).max() > 200)
    desktop.click_close()
    assert desktop.exit_status() == 0
    assert desktop.state() is None and len(list(cache.rglob("*.done"))) < 2


def test_frames_ends_the_run_cleanly(desktop):
    desktop.launch("--size", "320x180", "--frames", "5")
    assert desktop.exit_status() == 0
    assert desktop.state()["frame"] == 4


def test_ctrl_c_in_the_terminal_ends_the_run_without_a_traceback(desktop):
    start_playing(desktop)
    desktop.game.send_signal(signal.SIGINT)
    assert desktop.exit_status() in (1, 130)
    assert "Traceback" not in desktop.output()


def test_a_driver_below_opengl_3_3_is_explained_in_place_of_a_window(desktop):
    desktop.launch(MESA_GL_VERSION_OVERRIDE="2.1")
    assert desktop.exit_status() == 1
    assert "OpenGL 3.3" in desktop.output() and "Traceback" not in desktop.output()
