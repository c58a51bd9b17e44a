"""Exports a game, and plays it where its project and Python are out of reach: on Linux, and under Wine."""

import os
import re
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from other_machine import ROOT
from PIL import Image

from platforms.sample_game import SECRET, write_sample_game
from platforms.wine import Wine, started_wine, windows_path
from platforms.workspace import CheckFailed, Checks, Workspace, run, tool, x_server

NAME = "Île Sheep"
SMALL = ("--size", "640x360", "--radius", "3", "--horizon", "512", "--quality", "low")
_TOOLS = ("editing", "inspector", "live_reload", "plugin_care")
_OWN_LIBRARIES = re.compile(r"lib(python3.*|ffi|sqlite3|ssl|crypto|bz2|mpdec)\.so.*")


@dataclass
class Player:
    """A computer that has only the exported folder."""

    folder: Path
    home: Path
    variables: dict[str, str]
    wine: Wine | None = None

    def command(self, *arguments: object, emulator: tuple[str, ...] = ()) -> list[str]:
        if self.wine is not None:
            words = (windows_path(word) if isinstance(word, Path) else str(word) for word in arguments)
            return [tool("wine"), str(self.folder / f"{NAME}.exe"), *words]
        # Everything is read-only but the home folder, and the checkout and Python are empty folders.
        hidden = {ROOT, Path(sys.prefix), Path(sys.base_prefix), *Path("/usr/lib").glob("python3*")} - {Path("/usr")}
        covers = [word for path in sorted(hidden, reverse=True) for word in ("--tmpfs", path)]
        mounts = "--ro-bind", "/", "/", "--dev", "/dev", *covers, "--bind", self.home, self.home, "--chdir", "/"
        return list(map(str, [tool("bwrap"), *mounts, *emulator, self.folder / NAME, *arguments]))

    def start(self, *arguments: object, emulator: tuple[str, ...] = (), **variables: str) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = self.command(*arguments, emulator=emulator)
        return subprocess.Popen(command, env=self.variables | variables, errors="replace", **pipes)

    def play(self, *arguments: object, status: int = 0, emulator: tuple[str, ...] = (), **variables: str) -> str:
        with self.start(*arguments, emulator=emulator, **variables) as game:
            said, _ = game.communicate()
        if game.returncode != status or "Compiling for this computer" in said:
            raise CheckFailed(f"It ended with status {game.returncode}, and said:\n{said}")
        return said

    def forget(self) -> None:
        for folder in [*self.home.rglob(NAME), *self.home.glob(".cache")]:
            shutil.rmtree(folder, ignore_errors=True)


def linux_checks(workspace: Workspace) -> Checks:
    author, home = workspace.empty_folder("export/author"), workspace.empty_folder("export/home")
    variables = {"HOME": str(home), "TMPDIR": str(home), "PATH": "/usr/bin", "LC_ALL": "C"}
    player = Player(workspace.empty_folder("export/player") / "moved", home, variables)
    project = write_sample_game(author)
    yield "build", partial(_export, workspace.python, project, player)
    if player.folder.exists():
        yield "contents", partial(_nothing_private, player, author, ROOT, Path(sys.base_prefix), workspace.folder)
        yield "libraries", partial(_no_system_libraries, player)
        with x_server() as display:
            yield "window", partial(_first_start, player, display)
        yield from _common_checks(player, workspace.folder / "export" / "linux.png")
        yield "older processor", partial(_on_an_older_processor, player)


def windows_checks(workspace: Workspace) -> Checks:
    author = workspace.empty_folder("windows/author")
    project = write_sample_game(author, windows_path)
    with started_wine(workspace) as wine:
        variables = {name: value for name, value in wine.variables.items() if not re.match("ECSWORLD|WINEPATH", name)}
        home = Path(variables["WINEPREFIX"], "drive_c", "users")
        folder = workspace.empty_folder("windows/player") / "moved"
        player = Player(folder, home, variables | {"PATH": os.environ["PATH"]}, wine)
        yield "build", partial(_export, wine.python, project, player)
        if player.folder.exists():
            yield "contents", partial(_nothing_private, player, author, workspace.folder)
            with _out_of_reach(wine.executable.parent), _out_of_reach(workspace.installed):
                yield "window", partial(_first_start, player, variables["DISPLAY"])
                yield from _common_checks(player, workspace.folder / "windows" / "export.png")


def _common_checks(player: Player, picture: Path) -> Checks:
    yield "picture", partial(_picture, player, picture)
    yield "save", partial(_save_survives_a_move, player)
    yield "failure", partial(_failure_is_logged, player)


@contextmanager
def _out_of_reach(folder: Path) -> Iterator[None]:
    away = folder.rename(folder.with_name(f"{folder.name}-away"))
    try:
        yield
    finally:
        away.rename(folder)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _export(python, project: Path, player: Player) -> str:
    began, used = time.monotonic(), _cpu_seconds()
    python("-m", "ecsworld", "export", project / "scene.toml", "--plugin", project / "tally.py", "-o", project / NAME)
    took = f"{time.monotonic() - began:.0f} s" + ("" if player.wine else f" ({_cpu_seconds() - used:.0f} s of CPU)")
    (project / NAME).rename(player.folder)
    shutil.rmtree(project.parent)
    size = sum(path.lstat().st_size for path in player.folder.rglob("*") if not path.is_dir())
    return f"{size / 1e6:.0f} MB, in {took}"


def _nothing_private(player: Player, *folders: Path) -> str:
    texts = [
        SECRET,
        *(text for folder in folders if folder != Path("/usr") for text in (folder, windows_path(folder)[2:])),
    ]
    files = [path for path in player.folder.rglob("*") if path.is_file()]
    for path in files:
        data = path.read_bytes()
        if found := [text for text in texts if os.fsencode(text) in data]:
            raise CheckFailed(f"{path} holds {found[0]}.")
    wanted = {"ecsworld", "python", "numpy", "numba", "llvmlite", "pyglet", "pillow", "rapier3d", "miniaudio"}
    if missing := wanted - {path.parent.name for path in player.folder.glob("licenses/*/*")}:
        raise CheckFailed(f"It lacks the licences of {', '.join(missing)}.")
    return f"its {len(files)} files hold no secret and no path of the author's, and the licences are there"


def _no_system_libraries(player: Player) -> str:
    names = sorted(path.name for path in player.folder.glob("_internal/lib*.so*") if not path.is_symlink())
    if strays := [name for name in names if not _OWN_LIBRARIES.fullmatch(name)]:
        raise CheckFailed(f"These would hide the player's own: {', '.join(strays)}")
    return f"it brings only {', '.join(names)}"


def _first_start(player: Player, display: str) -> str:
    """With the default size and radius, and no cache of kernels or shaders."""
    player.forget()
    began, seconds, said, title = time.monotonic(), {}, "", ""
    with player.start(DISPLAY=display, LC_ALL="C.UTF-8", SAMPLE_QUITS="1") as game:
        for line in game.stdout:
            said += line
            seconds[line.strip()] = time.monotonic() - began
            if line.strip() == "sample terrain":
                search = tool("xdotool"), "search", "--onlyvisible", "--name", "le Sheep$", "getwindowname"
                title = run(*search, variables={"DISPLAY": display, "LC_ALL": "C.UTF-8"}).strip()
    if game.returncode or "sample loaded" not in seconds or "Compiling for" in said or title != NAME:
        raise CheckFailed(f"It ended with status {game.returncode}, had the title {title!r}, and said:\n{said}")
    if tools := [name for name in _TOOLS if f"ecsworld.{name} " in said]:
        raise CheckFailed(f"It has the author's tools: {', '.join(tools)}.")
    return f"terrain after {seconds['sample terrain']:.1f} s, and all of it after {seconds['sample loaded']:.1f} s"


def _look(player: Player, emulator: tuple[str, ...] = ()) -> np.ndarray:
    player.play(*SMALL, "--frames", 2, "--picture", path := player.home / "view.png", emulator=emulator)
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGB"))
    red, green, blue = pixels.astype(int).reshape(-1, 3).T
    shown = {
        "sky": (blue > red + 30).mean() > 0.02,
        "the plugin's block": ((red > green + 60) & (blue > green + 60)).any(),
        "the plugin's model": (red > 2 * np.maximum(green, blue) + 30).any(),
    }
    if missing := [name for name, found in shown.items() if not found]:
        raise CheckFailed(f"{path} does not show {' or '.join(missing)}.")
    return pixels


def _picture(player: Player, kept: Path) -> str:
    player.forget()
    Image.fromarray(_look(player)).save(kept)
    return f"{kept} shows the sky, and the plugin's block and model"


def _save_survives_a_move(player: Player) -> str:
    player.forget()
    before = {path.relative_to(player.folder) for path in player.folder.rglob("*")}
    _look(player)
    player.folder = player.folder.rename(player.folder.with_name("moved again"))
    _look(player)
    (log,) = player.home.rglob(f"{NAME}/log.txt")
    if "sample start 2" not in log.read_text(encoding="utf-8") or not list(log.parent.glob("worlds/*.world")):
        raise CheckFailed(f"The second start did not find the first one's save, in {log.parent}.")
    if written := {path.relative_to(player.folder) for path in player.folder.rglob("*")} - before:
        raise CheckFailed(f"It wrote in its own folder: {written}")
    return f"it is in {log.parent.relative_to(player.home)}, and its model is found after the folder is moved"


def _failure_is_logged(player: Player) -> str:
    player.play("--frames", 1, status=1, SAMPLE_FAILS="1")
    (log,) = player.home.rglob(f"{NAME}/log.txt")
    if "the sample was told to fail" not in log.read_text(encoding="utf-8"):
        raise CheckFailed(f"{log} does not give the cause.")
    return "the log gives its cause"


def _on_an_older_processor(player: Player) -> str:
    # PyInstaller's launcher sets these and starts itself again, which would leave the emulator.
    restarted = {
        "_PYI_PARENT_PROCESS_LEVEL": -1,
        "_PYI_ARCHIVE_FILE": player.folder / NAME,
        "LD_LIBRARY_PATH": player.folder / "_internal",
    }
    qemu = tool("qemu-x86_64-static"), "-cpu", "Nehalem"
    pictures = []
    for emulator in ((), ("/usr/bin/env", *(f"{name}={value}" for name, value in restarted.items()), *qemu)):
        player.forget()
        pictures.append(_look(player, emulator).astype(int))
    used = [path.stem for path in player.home.glob(f".cache/{NAME}/kernels/*")]
    if used != ["x86-64-v2"] or (difference := np.abs(pictures[0] - pictures[1]).mean()) > 1:
        raise CheckFailed(f"It used the kernels {used}, or drew another picture.")
    return f"with no AVX it compiles nothing, and its picture differs by {difference:.2f} of 255"
