"""The program of an exported game. Heavy imports come late, so that a failure in one is reported like any other."""

import argparse
import io
import logging
import os
import sys
import traceback
from contextlib import closing
from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from ecsworld import paths, warmup
from ecsworld.errors import EcsworldError, printable, printable_lines, truncated
from ecsworld.export.manifest import GAME, KERNELS, Manifest, read_manifest
from ecsworld.export.precompiled import use_kernels
from ecsworld.export.reporting import SEE_LOG, log_to_file_only, open_log, show_dialog

if TYPE_CHECKING:
    from ecsworld.launch import Launch

TRIAL_FLAG = "--trial"
_MAX_DIALOG_LENGTH = 1500


def main() -> None:
    sys.dont_write_bytecode = True
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        elif stream is None:  # On Windows there is no terminal.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if sys.argv[1:2] == [warmup.COMPILE_FLAG]:
        try:
            warmup.compile_group(sys.argv[2])
        except Exception:  # On Windows, PyInstaller would show it in a dialog, and wait.
            traceback.print_exc()
            sys.exit(1)
        return
    internal = Path(vars(sys)["_MEIPASS"])
    manifest = read_manifest(internal)
    options = _parser(manifest.name).parse_args()
    paths.use_folders_of(manifest.name)
    log = open_log(paths.data_folder(), manifest.name)
    try:
        _run(internal, manifest, options)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        _report(error, manifest.name, log, attended=options.frames is None and not (options.picture or options.trial))
        sys.exit(1)


def _parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(name.replace("%", "%%"), allow_abbrev=False)
    parser.add_argument("--world", metavar="NAME|PATH", help="another saved game, which is new if there is none")
    parser.add_argument("--size", metavar="WxH", type=_size, default=(1280, 720), help="in pixels")
    parser.add_argument("--radius", metavar="CHUNKS", type=int, help="how far to see, from 1 to 64")
    parser.add_argument("--horizon", metavar="BLOCKS", type=int, help="how far to draw land, up to 16384; 0 is off")
    parser.add_argument("--quality", metavar="LEVEL", help="auto, low, medium or high")
    parser.add_argument("--frames", metavar="N", type=_count, help="stop after this many frames")
    parser.add_argument("--picture", metavar="FILE.png", type=Path, help="open no window, and write the view")
    parser.add_argument(TRIAL_FLAG, action="store_true", help=argparse.SUPPRESS)
    return parser


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.casefold().partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise argparse.ArgumentTypeError(f"a size is written WxH, such as 1280x720, not {text!r}")
    return int(width), int(height)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"it is a whole number from 0 up, not {text!r}")
    return int(text)


def _run(internal: Path, manifest: Manifest, options: argparse.Namespace) -> None:
    cache = os.environ.get("ECSWORLD_CACHE_DIR")
    own_cache = Path(cache, manifest.name) if cache else platformdirs.user_cache_path(manifest.name, appauthor=False)
    use_kernels(internal / KERNELS, own_cache.absolute())

    from ecsworld.core.settings import checked_size
    from ecsworld.export.trial import game_launch, try_game
    from ecsworld.plugins.finding import ENTRY_POINTS
    from ecsworld.saves.catalogue import named_or_path, world_path
    from ecsworld.window.display import has_display

    game, started_in = internal / GAME, Path.cwd()
    world = world_path(manifest.name) if options.world is None else named_or_path(options.world)
    if home := os.environ.get(paths.HOME_VARIABLE):
        os.environ[paths.HOME_VARIABLE] = str(started_in / home)
    world = started_in / world
    os.chdir(game / manifest.working_folder)  # The game's relative paths start there.
    sys.path += [str(game / folder) for folder in manifest.import_folders]
    installed = [EntryPoint(name, value, ENTRY_POINTS) for name, value in manifest.entry_points.items()]
    launch = game_launch(game / manifest.scene, [*(game / plugin for plugin in manifest.plugins), *installed])
    size = checked_size(options.size)
    launch = replace(launch, size=size, radius=options.radius, horizon=options.horizon, quality=options.quality)
    if options.trial:
        try_game(launch)
    elif options.picture is None and has_display():
        _play(replace(launch, world=world, personal=True), manifest.name, options.frames)
    else:
        _picture(replace(launch, world=world, personal=True), started_in, options.picture, options.frames or 0)


def _play(launch: "Launch", title: str, frames: int | None) -> None:
    from ecsworld.launch import build_app
    from ecsworld.standalone import play

    with closing(app := build_app(launch)):
        play(app, title, launch.size, frames)


def _picture(launch: "Launch", folder: Path, wanted: Path | None, frames: int) -> None:
    from ecsworld.images import unused_picture_path
    from ecsworld.launch import build_app
    from ecsworld.standalone import take_picture

    if wanted is None:
        print("There is no display to open a window on, so here is the opening view as a picture.", file=sys.stderr)
    path = folder / wanted if wanted else unused_picture_path(paths.data_folder())
    take_picture(build_app(launch, lockstep=True), frames, path)
    print(printable(str(path)))


def _report(error: Exception, name: str, log: Path | None, attended: bool) -> None:
    cause = str(error) if isinstance(error, EcsworldError) else f"{type(error).__name__}: {error}"
    if "ecsworld.plugins.loading" in sys.modules:
        from ecsworld.plugins.loading import describe_fault

        cause = describe_fault(error) or cause
    message = printable_lines(f"{name} has stopped. {cause}")
    logging.getLogger(__name__).error("%s", message)
    log_to_file_only("".join(traceback.format_exception(error)))
    where = printable(f"{SEE_LOG} {log}") if log else ""
    print(where, file=sys.stderr)
    if attended and not (sys.__stderr__ and sys.__stderr__.isatty()):
        show_dialog(name, f"{truncated(message, _MAX_DIALOG_LENGTH)}\n\n{where}")
