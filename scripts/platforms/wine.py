"""Sets up Windows' Python under Wine, with the game installed."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platforms.workspace import Workspace, run, tool, unless_done, x_server

VERSION = "3.12"
# pip reads markers as on this machine, and so misses colorama, pefile and pywin32-ctypes.
_MORE_PACKAGES = ("colorama", "pytest", "hypothesis", "pyinstaller", "pefile", "pywin32-ctypes")
# Without winedbg.exe=d, a crash waits for ever in a dialog.
_OVERRIDES = "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b"
_KEEP_THE_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(); input()"
_PROCESS_PRNG = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@dataclass
class Wine:
    executable: Path
    variables: dict[str, str]

    def command(self, *arguments: object) -> list[str]:
        words = (windows_path(word) if isinstance(word, Path) else str(word) for word in arguments)
        return [tool("wine"), str(self.executable), "-u", "-P", *words]

    def python(self, *arguments: object) -> str:
        return run(*self.command(*arguments), variables=self.variables)

    def start(self, *arguments: object, cwd: Path | None = None) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = os.environ | self.variables
        return subprocess.Popen(self.command(*arguments), cwd=cwd, env=environment, errors="replace", **pipes)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def started_wine(workspace: Workspace) -> Iterator[Wine]:
    wine, server = tool("wine"), tool("wineserver")
    home = workspace.conda_environment("windows/python", "win-64", f"python={VERSION}")
    workspace.install(home / "Lib" / "site-packages", VERSION, ["win_amd64"], *_MORE_PACKAGES)
    _fill_gaps_in_wine_8(home, workspace.empty_folder("windows/build"))
    prefix = workspace.folder / "windows" / "prefix"
    with x_server() as display:
        variables = {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEPATH": ";".join(map(windows_path, (home, home / "Library" / "bin"))),
            "ECSWORLD_CACHE_DIR": windows_path(workspace.folder / "windows" / "cache"),
            "ECSWORLD_HOME": windows_path(workspace.empty_folder("windows/home")),
        }
        prefix.mkdir(exist_ok=True)
        # Wine's services outlive the program that starts them, and would hold its pipes open.
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([server, "--persistent"], env=variables, check=False, **quiet)
        try:
            subprocess.run([wine, "wineboot"], env=variables, check=False, **quiet)
            with unless_done(prefix.with_suffix(".done"), "win10") as needed:
                if needed:
                    run(wine, "winecfg", "-v", "win10", variables=variables)
            # Windows has these for every program, and not only for the Python that they lie beside.
            for name in ("ucrtbase.dll", "bcryptprimitives.dll"):
                (library := prefix / "drive_c" / "windows" / "system32" / name).unlink(missing_ok=True)
                shutil.copyfile(home / name, library)
            ready = Wine(home / "python.exe", variables)
            # The first program to need the desktop starts it, and hands it its pipes. If that were a test's child,
            # the test would wait for ever for them to close.
            with ready.start("-c", _KEEP_THE_DESKTOP) as keeper:
                keeper.stdout.readline()
                yield ready
        finally:
            # This ends the programs of this prefix only.
            subprocess.run([server, "--kill"], env=variables, check=False, **quiet)


def _fill_gaps_in_wine_8(home: Path, build: Path) -> None:
    # It aborts in this module, which Python can do without.
    (home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    # It aborts in CopyFile2 too, which shutil uses only if it is there.
    no_copy_file = "import _winapi; del _winapi.CopyFile2\n"
    (home / "Lib" / "site-packages" / "wine.pth").write_text(no_copy_file, encoding="ascii")
    # pydantic needs ProcessPrng, which it lacks. This library forwards that to RtlGenRandom.
    (build / "exports.def").write_text(_PROCESS_PRNG, encoding="ascii")
    run(tool("as"), "/dev/null", "-o", "empty.o", cwd=build)
    run(tool("objcopy"), "-O", "pe-x86-64", "empty.o", "empty.obj", cwd=build)
    link = tool("ld"), "-m", "i386pep", "--shared", "-e", "0", "exports.def", "empty.obj"
    run(*link, "-o", home / "bcryptprimitives.dll", cwd=build)
