"""The folder that the checks work in, and the programs and packages that they put there."""

import functools
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from other_machine import ROOT, copy_checkout

PATIENCE = 3600
"""Seconds after which a command counts as hung. Compiling under qemu takes minutes."""
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")

Checks = Iterator[tuple[str, Callable[[], str]]]
"""Each has a name, and either says what it found or raises CheckFailed."""


class CheckFailed(Exception):
    pass


def tool(name: str) -> str:
    if (path := shutil.which(name)) is None:
        raise CheckFailed(f"{name} is not installed. See --help.")
    return path


def run(*command: object, cwd: Path | None = None, variables: Mapping[str, str] | None = None) -> str:
    """Returns what it printed. All three streams are pipes, since Python under Wine 8 cannot start on files."""
    words = list(map(str, command))
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | dict(variables or {})
    try:
        result = subprocess.run(
            words, cwd=cwd, env=environment, input=b"", capture_output=True, timeout=PATIENCE, check=False
        )
    except subprocess.TimeoutExpired:
        raise CheckFailed(f"This hung: {' '.join(words)}") from None
    if result.returncode:
        said = (result.stdout + result.stderr).decode(errors="replace")
        raise CheckFailed(f"This ended with status {result.returncode}: {' '.join(words)}\n{said}")
    return result.stdout.decode(errors="replace").replace("\r\n", "\n")


@contextmanager
def x_server() -> Iterator[str]:
    """Gives the name of a private display."""
    command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def unless_done(stamp: Path, recipe: object) -> Iterator[bool]:
    """Gives whether the step is needed: it has not yet been finished with this recipe."""
    needed = not stamp.exists() or stamp.read_text(encoding="utf-8") != repr(recipe)
    if needed:
        stamp.unlink(missing_ok=True)
        stamp.parent.mkdir(parents=True, exist_ok=True)
    yield needed
    stamp.write_text(repr(recipe), encoding="utf-8")


@dataclass
class Workspace:
    folder: Path
    for_pytest: list[str] | None
    """None leaves the tests out."""

    @functools.cached_property
    def source(self) -> Path:
        """A copy of the checkout, so that it can be edited during a run."""
        copy_checkout(source := self.folder / "source")
        return source

    @functools.cached_property
    def installed(self) -> Path:
        """The wheel's files. They are the same on every platform."""
        target = self.empty_folder("installed")
        run(*PIP, "install", "--no-deps", "--no-compile", "--target", target, self.source)
        for litter in ("build", "ecsworld.egg-info"):
            shutil.rmtree(self.source / litter, ignore_errors=True)
        return target

    def empty_folder(self, name: str) -> Path:
        shutil.rmtree(folder := self.folder / name, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def python(self, *arguments: object, variables: Mapping[str, str] | None = None) -> str:
        """This machine's, on the same copy of the game as the other platforms have."""
        ours = {"PYTHONPATH": str(self.installed), "ECSWORLD_HOME": str(self.empty_folder("home"))}
        return run(sys.executable, "-P", *arguments, variables=ours | dict(variables or {}))

    def conda_environment(self, name: str, platform: str, *packages: str) -> Path:
        target = self.folder / name
        with unless_done(target.with_suffix(".done"), (platform, packages)) as needed:
            if needed:
                shutil.rmtree(target, ignore_errors=True)
                run(
                    *(tool("micromamba"), "create", "--quiet", "--yes", "--prefix", target, "--platform", platform),
                    *("--override-channels", "--channel", "conda-forge", *packages),
                    variables={"MAMBA_ROOT_PREFIX": str(self.folder / "mamba"), "CONDA_OVERRIDE_GLIBC": "2.36"},
                )
        return target

    def install(self, site_packages: Path, version: str, platforms: Sequence[str], *more: str) -> None:
        """Gives another platform's Python the game, and the wheels that it needs there."""
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        needs, pins = [*project["dependencies"], *more], ROOT / "constraints.txt"
        packages = site_packages.with_name("dependencies")  # Inside it, PyInstaller would misplace their libraries.
        with unless_done(packages.with_suffix(".done"), (needs, pins.read_bytes())) as needed:
            if needed:
                shutil.rmtree(packages, ignore_errors=True)
                run(
                    *(*PIP, "install", "--no-compile", "--only-binary=:all:", "--constraint", pins),
                    *("--target", packages, "--python-version", version),
                    *(f"--platform={platform}" for platform in platforms),
                    *needs,
                )
        paths = (os.path.relpath(folder, site_packages) for folder in (packages, self.installed))
        (site_packages / "ecsworld.pth").write_text("".join(f"{path}\n" for path in paths), encoding="utf-8")
