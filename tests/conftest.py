"""The test run's environment, options and shared fixtures.

It keeps the tests off the user's screen and out of their home folder, and fails one that logs a warning.
"""

import gc
import itertools
import logging
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# The same examples on every run, so that a failure belongs to the change that caused it.
settings.register_profile("ecsworld", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
settings.load_profile("ecsworld")

# Under Wine, a child process needs DISPLAY for any OpenGL at all.
_DROPPED = ("WAYLAND_DISPLAY", "ECSWORLD_HOME") + ("DISPLAY",) * (os.name != "nt")
_PRESENTATION = ("render", "passes", "hud", "debug_view", "ui", "window", "menus", "palette", "viewer", "avatar")
"""The folders whose games draw on every tick."""
_QUICK_STRIDE = 8
USER_ENVIRONMENT = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"run one test in {_QUICK_STRIDE} of each file, none slow")


def pytest_configure(config):
    config.stash[USER_ENVIRONMENT] = dict(os.environ)
    home = tempfile.mkdtemp(prefix="ecsworld-home-")
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    # Caches alone outlast the run, or every process would compile the kernels and the shaders.
    cache = os.environ.get("ECSWORLD_CACHE_DIR") or platformdirs.user_cache_dir("ecsworld")
    patch.setenv("ECSWORLD_CACHE_DIR", cache)
    patch.setenv("MESA_SHADER_CACHE_DIR", str(Path(cache, "test-shaders")))
    # The tests' pictures and arrays are too small to gain from threads, and each core has a test process already.
    patch.setenv("LP_NUM_THREADS", "0")
    patch.setenv("OPENBLAS_NUM_THREADS", "1")
    # For pictures this small, llvmpipe takes longer to optimise a shader than that saves.
    patch.setenv("GALLIVM_PERF", "nopt")
    for name in [name for name in os.environ if name.startswith("XDG_") or name in _DROPPED]:
        patch.delenv(name)
    patch.setenv("HOME", home)
    # On Windows, platformdirs asks the system and not USERPROFILE.
    for name in ("USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_MYPICTURES"):
        patch.setenv(name, home)
    # Keeps the window tests off the speakers.
    patch.setenv("PULSE_SERVER", f"unix:{home}/no-sound")
    patch.setenv("ALSA_CONFIG_PATH", os.devnull)
    # With every module and test in memory, a full collection takes a fifth of a second. This makes them rarer.
    gc.set_threshold(10_000)


def pytest_collection_modifyitems(config, items):
    slow = {item for item in items if item.get_closest_marker("slow")}
    if config.getoption("quick"):
        files = itertools.groupby((item for item in items if item not in slow), lambda item: item.path)
        chosen = {item for _, tests in files for item in itertools.islice(tests, 0, None, _QUICK_STRIDE)}
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]
    else:
        # Or one process would still be at a slow file when the others had finished.
        slow_files = {item.path for item in slow}
        items.sort(key=lambda item: item.path not in slow_files)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A test that expects a warning asks for caplog, and checks the records itself."""
    warnings = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = warnings.append
    logging.getLogger().addHandler(handler)
    try:
        result = yield
    finally:
        logging.getLogger().removeHandler(handler)
    if warnings and "caplog" not in item.fixturenames:
        pytest.fail(f"A warning was logged: {warnings[0].getMessage()}", pytrace=False)
    return result


@pytest.fixture(scope="session")
def user_environment(pytestconfig):
    """As it was before the home folder was swapped: pip's settings live there."""
    return dict(pytestconfig.stash[USER_ENVIRONMENT])


@pytest.fixture
def ecsworld(tmp_path, monkeypatch, capsys, caplog):
    """Runs the command in tmp_path."""
    from command_line import command_runner

    return command_runner(tmp_path, monkeypatch, capsys, caplog)


@pytest.fixture
def new_game(request):
    """Makes settled games that close with the test. They are flat and tiny unless told otherwise.

    Their ticks draw only in a presentation feature's folder, or in a test marked `draws`. A screenshot needs neither.
    """
    from ecsworld.testing import Game

    draw = request.path.parent.name in _PRESENTATION or request.node.get_closest_marker("draws") is not None
    defaults = {"terrain": "flat", "radius": 1, "size": (32, 18), "draw": draw}
    with ExitStack() as games:

        def make(**options):
            game = games.enter_context(Game(**defaults | options))
            game.settle()
            return game

        yield make


@pytest.fixture
def game(new_game):
    """The player stands at (0.5, 64, 0.5) on flat grass, facing north (-z)."""
    game = new_game()
    game.tick()
    return game
