"""Runs either engine in a window on a private X server, and reads its log of frames."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness import FOREST
from PIL import ImageGrab

HERE = Path(__file__).resolve().parent
LUANTI = shutil.which("luanti") or shutil.which("minetest") or "/usr/games/minetest"
TERRAIN = 10_000
"""Triangles in a frame that show terrain to be on screen. The sky and the HUD take fewer."""
PATIENCE = 1200


@dataclass(frozen=True)
class View:
    reach: int
    """Blocks."""
    size: tuple[int, int]
    shadows: bool


class Frame(NamedTuple):
    time: float
    work: int
    """Luanti's draw calls, or the jobs that ecsworld has left."""
    triangles: int


class Engine(ExitStack):
    """A fresh process in a fresh world."""

    name: str

    def __init__(self, view: View, drawing: bool = False) -> None:
        super().__init__()
        self.view, self.frames, self._rest = view, [], ""
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        screen = "{}x{}x24".format(*view.size)
        server = self._start(["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp"], subprocess.PIPE)
        self.callback(server.wait)
        self.callback(server.terminate)
        self._display = f":{int(server.stdout.readline())}"
        self._log = self.enter_context((self.folder / "frames.log").open("w+"))
        self.draw(drawing)
        command, variables = self.prepare()
        self.began = time.monotonic()
        output = self.enter_context((self.folder / "output.txt").open("w"))
        self._process = self._start(command, output, DISPLAY=self._display, **variables)

    def prepare(self) -> tuple[list[str], dict[str, str]]:
        """Writes the engine's files. Returns its command, and what to add to its environment."""
        raise NotImplementedError

    def load(self) -> float:
        """Waits until all that is in range is meshed. Returns the seconds that took from the launch."""
        raise NotImplementedError

    def draw(self, drawing: bool) -> None:
        flag = self.folder / "engine_only"
        flag.unlink(missing_ok=True) if drawing else flag.touch()

    def freeze(self) -> None:
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        """Returns once the frames that the pause disturbed are over."""
        seen = len(self.read())
        self._process.send_signal(signal.SIGCONT)
        self.until(lambda: len(self.read()) > seen + 3)

    def watch(self, seconds: float) -> list[Frame]:
        first = len(self.read()) - 1
        time.sleep(seconds)
        self.until(lambda: len(self.read()) > first + 1)
        return self.frames[first:]

    def first_terrain(self) -> Frame:
        return self.until(lambda: next((frame for frame in self.read() if frame.triangles > TERRAIN), None))

    def peak_memory(self) -> float:
        """Megabytes."""
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[1]) * 1.024e-3

    def photograph(self, path: Path) -> None:
        ImageGrab.grab(xdisplay=self._display).save(path)

    def read(self) -> list[Frame]:
        *lines, self._rest = (self._rest + self._log.read()).split("\n")
        self.frames += (Frame(float(a), int(b), int(c)) for a, b, c in map(str.split, lines))
        return self.frames

    def until(self, condition: Callable[[], object]):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{self.name} ended or stalled:\n{(self.folder / 'output.txt').read_text()[-2000:]}")
            time.sleep(0.2)
        return result

    def _start(self, command: list[str], output: object, **variables: str) -> subprocess.Popen:
        errors = subprocess.DEVNULL if output == subprocess.PIPE else output
        process = subprocess.Popen(command, cwd=self.folder, env=os.environ | variables, stdout=output, stderr=errors)
        self.enter_context(process)
        self.callback(process.kill)  # Luanti ignores SIGTERM.
        return process


class Ecsworld(Engine):
    name = "ecsworld"

    def prepare(self) -> tuple[list[str], dict[str, str]]:
        feet, aim = map(list, FOREST)
        scene = f'[world]\nseed = 0\ntime = "09:00"\n[player]\nposition = {feet}\nlook_at = {aim}\nflying = true\n'
        (self.folder / "scene.toml").write_text(scene)
        flags = {
            "--plugin": HERE / "probe.py",
            "--radius": self.view.reach // 16,
            "--horizon": 0,
            "--quality": "medium" if self.view.shadows else "low",
            "--size": "{}x{}".format(*self.view.size),
        }
        command = [sys.executable, "-m", "ecsworld", "play", "scene.toml", *(f"{k}={v}" for k, v in flags.items())]
        return command, {"ECSWORLD_HOME": str(self.folder), "PYTHONPATH": str(HERE.parent)}

    def load(self) -> float:
        start = self.first_terrain().time
        done = self.until(lambda: next((f for f in self.read() if f.time >= start and not f.work), None))
        return done.time - self.began


class Luanti(Engine):
    name = "Luanti"
    _REPORT = 2
    """Seconds between its profiler's reports."""
    _IDLE = 20
    """Milliseconds of meshing in a report, below which meshing counts as paused."""

    def prepare(self) -> tuple[list[str], dict[str, str]]:
        view, mod = self.view, self.folder / "world" / "worldmods" / "versus"
        mod.mkdir(parents=True)
        shutil.copy(HERE / "init.lua", mod)
        (self.folder / "world" / "world.mt").write_text("gameid = minetest\n")
        blocks = 10 if view.reach == 128 else view.reach // 16 + 1
        settings = {
            "viewing_range": view.reach,
            "max_block_send_distance": blocks,
            "max_block_generate_distance": blocks,
            "screen_w": view.size[0],
            "screen_h": view.size[1],
            "enable_dynamic_shadows": str(view.shadows).lower(),
            "profiler_print_interval": self._REPORT,
        }
        lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
        (self.folder / "conf").write_text((HERE / "luanti.conf").read_text() + lines)
        library = self.folder / "frames.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, HERE / "frames.c", "-ldl"], check=True)
        command = [LUANTI, "--config", "conf", "--world", "world", "--go", "--logfile", "log"]
        return command, {"HOME": str(self.folder), "LD_PRELOAD": str(library)}

    def load(self) -> float:
        """It never says that it is done, so this is when meshing first pauses, less the pause."""
        self.first_terrain()
        earlier = len(self._reports())
        self.until(lambda: any(spent < self._IDLE for spent, _ in self._reports()[earlier:-1]))
        return time.monotonic() - self.began - 2 * self._REPORT

    def meshing(self) -> float:
        """Microseconds for each request to mesh a 16^3. Requests may merge, so a mesh takes at least this."""
        spent, requests = map(sum, zip(*self._reports(), strict=True))
        return 1000 * spent / requests

    def _reports(self) -> list[tuple[float, int]]:
        found = []
        for report in (self.folder / "log").read_text(errors="replace").split("Profiler:")[1:]:
            spent = re.search(r"Mesh making \(sum\).*1x +(\S+)", report)
            requests = re.search(r"MapBlocks from cache.* (\d+)x", report)
            found.append((float(spent[1]) if spent else 0.0, int(requests[1]) if requests else 0))
        return found
