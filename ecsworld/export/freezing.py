"""Runs PyInstaller, which makes a program of Python, ecsworld and the modules that the plugins import."""

import importlib
import json
import keyword
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Collection
from importlib.util import find_spec
from pathlib import Path

from ecsworld.errors import EcsworldError

PROGRAM = "game"
ENTRY = "start_game.py"
PACKAGES = "packages"
REQUEST = "request.json"
COLLECTED = "collected.json"
DATA_FOLDERS = ("assets", "shaders", "survival/content")
"""All of the package that is not Python."""
_MAPPED = ("assets", "components", "shaders", "systems")
_TYPICAL_LOG_LINES = 160
_LINES_SHOWN = 15


def require_pyinstaller() -> None:
    if find_spec("PyInstaller") is None:
        raise EcsworldError(
            'Exporting needs the export extra, which is PyInstaller. Run: pip install "ecsworld[export]"'
        )
    if sys.platform.startswith("linux") and not all(map(shutil.which, ("objdump", "objcopy", "strip", "ldd"))):
        raise EcsworldError("Exporting needs binutils. On Debian or Ubuntu, run: sudo apt-get install binutils")


def freeze(
    work: Path,
    imports: Collection[str],
    packages: Collection[str],
    libraries: Collection[str],
    report: Callable[[float], None],
) -> tuple[Path, list[Path]]:
    """Returns the folder that it made in `work`, and the files that went into it.

    `packages` are taken whole. `libraries` are those of the engine's large, optional ones that the game uses.
    """
    _copy_ecsworld(work / PACKAGES / "ecsworld")
    request = {"imports": sorted(imports), "packages": sorted(packages), "libraries": sorted(libraries)}
    (work / REQUEST).write_text(json.dumps(request), encoding="ascii")
    (work / ENTRY).write_text(_entry_script(imports), encoding="utf-8")
    (spec := work / "game.spec").write_text("from ecsworld.export.spec import build\n\nbuild(SPECPATH)\n", "ascii")
    # -P keeps the working folder off the path. PyInstaller's own cache goes with the work folder.
    command = [sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level=INFO", spec.name]
    variables = os.environ | {"PYINSTALLER_CONFIG_DIR": str(work / "config"), "PYTHONIOENCODING": "utf-8"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    log: list[str] = []
    with subprocess.Popen(command, cwd=work, env=variables, encoding="utf-8", errors="replace", **pipes) as child:  # type: ignore[call-overload]
        try:
            for line in child.stdout:
                log.append(line)
                report(min(len(log) / _TYPICAL_LOG_LINES, 0.99))
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise EcsworldError(f"PyInstaller failed. It ended with:\n{''.join(log[-_LINES_SHOWN:]).rstrip()}")
    sources = json.loads((work / COLLECTED).read_bytes())
    return work / "dist" / PROGRAM, [Path(source) for source in sources if source]


def _copy_ecsworld(target: Path) -> None:
    """In a checkout some of the package's folders lie beside it, where PyInstaller would not look."""
    for name in ("", *_MAPPED):
        source = Path(importlib.import_module(f"ecsworld.{name}".rstrip(".")).__path__[0])
        shutil.copytree(
            source,
            target / name,
            ignore=shutil.ignore_patterns("__pycache__", ".*"),
            copy_function=shutil.copyfile,
            dirs_exist_ok=True,
        )


def _entry_script(imports: Collection[str]) -> str:
    """PyInstaller follows the imports in a function, even one that is never called."""
    lines = []
    for name in sorted(imports):
        if not any(map(keyword.iskeyword, name.split("."))) and not name.startswith("__future__"):
            package, _, last = name.rpartition(".")
            lines.append(f"    from {package} import {last}\n" if package else f"    import {name}\n")
    return f"from ecsworld.export.player import main\n\ndef plugins_import():\n    pass\n{''.join(lines)}\nmain()\n"
