"""The wheel, the pinned versions, the set-up script, and the rules that the test run itself keeps."""

import importlib.util
import os
import re
import shutil
import site
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image
from support import PATIENCE, ROOT, linux_only, python

FOLDERS = ("ecsworld", "assets", "components", "shaders", "systems")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path, user_environment):
    # A copy keeps build litter out of the checkout, and stale litter out of the wheel.
    source, elsewhere = tmp_path / "source", tmp_path / "my games é"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    files = [path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()]
    for name in ("pyproject.toml", "README.md", "LICENSE", "MANIFEST.in"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, source)
    # This makes the source archive, and the wheel from that. It fetches setuptools.
    run(sys.executable, "-m", "build", "-o", tmp_path, source, env=user_environment | {"PIP_NO_CACHE_DIR": "1"})
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {"ecsworld/" + name.removeprefix("ecsworld/") for name in files}
    shutil.rmtree(source)

    run(sys.executable, "-m", "venv", "--without-pip", elsewhere)
    scripts = elsewhere / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "--python", elsewhere, "install", "--no-deps", "--no-index", wheel)
    # The dependencies are borrowed by path. That runs no .pth file, so the editable install stays out of reach.
    variables = os.environ | {
        "PYTHONPATH": os.pathsep.join(site.getsitepackages()),
        "ECSWORLD_CACHE_DIR": str(tmp_path / "cache"),
    }
    found = run(scripts / "python", "-c", "import ecsworld; print(ascii(ecsworld))", cwd=tmp_path, env=variables)
    assert "my games" in found.stdout
    command = (scripts / "ecsworld", "screenshot", "-o", "view.png", "--radius", "2", "--size", "96x54")
    assert "Compiling" in run(*command, cwd=tmp_path, env=variables).stderr
    with Image.open(tmp_path / "view.png") as image:
        assert image.size == (96, 54) and len(image.getcolors(96 * 54)) > 50

    cached = {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").rglob("*.nb?")}
    assert run(*command, cwd=tmp_path, env=variables).stderr == ""
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").rglob("*.nb?")} == cached != {}


def test_every_dependency_is_bounded_and_pinned_by_a_plain_line():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    extras = PROJECT["optional-dependencies"].values()
    for wanted in map(Requirement, [*PROJECT["dependencies"], *(line for extra in extras for line in extra)]):
        assert {"<", "=="} & {bound.operator for bound in wanted.specifier}, wanted
        assert wanted.specifier.contains(pins[canonicalize_name(wanted.name)], prereleases=True), wanted


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of the set-up script in a pretend checkout. It notes its commands in calls, and runs none."""
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "scripts" / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.calls, start.failing = [], "nothing"

    def call(command, *_, **__):
        if "-c" in command[:2]:
            return not start.VENV.exists()
        start.calls.append(" ".join(command))
        if "venv" in command:
            start.VENV.mkdir()
        return start.failing in command

    monkeypatch.setattr(subprocess, "call", call)
    start.hand_over = lambda command, folder: start.calls.append((command[1:], folder))
    start.loads = lambda library: True
    monkeypatch.setattr(shutil, "which", lambda name: name)
    return start


def installs(start, *arguments):
    start.calls.clear()
    start.main(list(arguments))
    return [call.partition("-c constraints.txt -e ")[2] for call in start.calls if "pip install" in call]


def test_start_installs_only_when_something_has_changed(start):
    assert installs(start, "play") == ["."]
    assert installs(start, "play") == []
    assert installs(start, "test") == [".[dev,codecs]"]
    assert installs(start, "test") == installs(start, "play") == []
    for name in ("constraints.txt", "pyproject.toml"):
        (start.ROOT / name).write_text("# changed")
        assert installs(start, "play") == ["."]


def test_start_tries_again_after_a_failed_install(start):
    start.failing = "pip"
    with pytest.raises(SystemExit, match="pip could not"):
        start.main(["play"])
    start.failing = "nothing"
    assert installs(start, "play") == ["."]


def test_start_passes_arguments_on_and_plays_in_the_callers_folder(start):
    start.main(["play", "--seed", "two words"])
    assert start.calls[-1] == (["-P", "-m", "ecsworld", "play", "--seed", "two words"], Path.cwd())
    start.main(["test", "-k", "light"])
    assert start.calls[-1] == (["-m", "pytest", "-k", "light"], start.ROOT)


@linux_only
@pytest.mark.parametrize(
    ("debian", "user", "advice"),
    [(True, 0, "Installing libegl1"), (True, 1000, "sudo apt-get install libegl1"), (False, 0, "package manager")],
)
def test_start_names_missing_libraries_and_installs_them_only_as_root_on_debian(
    start, monkeypatch, capsys, debian, user, advice
):
    start.loads = lambda library: library != "libEGL.so.1"
    start.is_debian = lambda: debian
    monkeypatch.setattr(os, "geteuid", lambda: user)
    start.main(["play"])
    said = capsys.readouterr().err
    assert "lacks: EGL." in said and advice in said
    assert any("apt-get install" in call and "libegl1" in call for call in start.calls) == (debian and user == 0)


def test_start_explains_an_old_python(start, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        start.main(["play"])
    assert start.calls == []


def test_start_explains_an_unknown_command(tmp_path):
    result = python(ROOT / "scripts" / "start.py", "paly", cwd=tmp_path)
    assert result.returncode == 1 and "play, test or setup" in result.stderr


def test_a_logged_warning_fails_a_test(tmp_path):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text("import logging\ndef test_it(): logging.getLogger('ecsworld.a').warning('hm')")
    result = python("-m", "pytest", "-q", cwd=tmp_path)
    assert result.returncode == 1 and "A warning was logged: hm" in result.stdout


def test_the_tests_have_a_home_folder_of_their_own():
    assert Path.home().name.startswith("ecsworld-home-")
