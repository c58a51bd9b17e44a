"""The wheel, the pinned versions, the set-up script, and the rules that the test run itself keeps."""

import importlib.util
import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image
from support import OUTPUT, PATIENCE, ROOT, linux_only, python

FOLDERS = ("ecsworld", "assets", "components", "shaders", "systems")
FIXTURE = "pytest_ecsworld.py"
HELLO_MOD = {
    "hello_mod/__init__.py": "def setup(app): print('Hello from a package')",
    "hello_mod-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: hello-mod\nVersion: 1\n",
    "hello_mod-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "hello_mod-1.dist-info/entry_points.txt": "[ecsworld.plugins]\nhello = hello_mod\n",
    "hello_mod-1.dist-info/RECORD": "",
}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DEPENDENCIES = [
    line for lines in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()) for line in lines
]
COMPUTERS = [
    *(("win32", machine) for machine in ("AMD64", "ARM64")),
    *(("darwin", machine) for machine in ("x86_64", "arm64")),
    *(("linux", machine) for machine in ("x86_64", "aarch64")),
]


def run(*command, **options):
    result = subprocess.run(command, timeout=PATIENCE, check=False, **OUTPUT, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, user_environment):
    # A copy keeps build litter out of the checkout, and stale litter out of the wheel.
    source = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", FIXTURE):
        shutil.copy(ROOT / name, source)
    # This makes the source archive, and the wheel from that. It fetches setuptools, with the user's settings for pip.
    run(sys.executable, "-m", "build", source, env=user_environment | {"PIP_NO_CACHE_DIR": "1"})
    return next(source.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Runs a program of an environment that has the wheel and a plugin's package, from outside the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    # Python cannot make an environment in a folder that the locale cannot spell.
    name = "my games é" if sys.getfilesystemencoding() == "utf-8" else "my games"
    home, mod = folder / name, folder / "hello_mod-1-py3-none-any.whl"
    with zipfile.ZipFile(mod, "w") as archive:
        for name, text in HELLO_MOD.items():
            archive.writestr(name, text)
    venv.create(home, symlinks=os.name != "nt")
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-index", wheel, mod)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # The dependencies are borrowed by path. That runs no .pth file of theirs, so the editable install is out of reach.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    variables = os.environ | {"ECSWORLD_CACHE_DIR": str(folder / "cache")}

    def program(name, *arguments, cwd=folder):
        return run(Path(paths["scripts"], name), *arguments, cwd=cwd, env=variables)

    program.folder = folder
    assert "my games" in program("python", "-c", "import ecsworld; print(ascii(ecsworld))").stdout
    program("ecsworld", "new", "starter")
    return program


@pytest.mark.slow
def test_the_wheel_holds_every_file(wheel):
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    names = {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {FIXTURE, *("ecsworld/" + name.removeprefix("ecsworld/") for name in names if "/." not in name)}


@pytest.mark.slow
@pytest.mark.long
def test_a_first_start_compiles_once_and_the_starter_project_passes_its_test(installed):
    folder = installed.folder
    small = "--radius", "2", "--horizon", "256", "--size", "96x54", "--quality", "low"
    result = installed("ecsworld", "screenshot", "-o", "view.png", *small)
    assert "Compiling" in result.stderr and "Hello from a package" in result.stdout
    with Image.open(folder / "view.png") as image:
        assert image.size == (96, 54) and len(image.getcolors(96 * 54)) > 50

    def cached():
        return {path: path.stat().st_mtime_ns for path in (folder / "cache").rglob("*.nb?")}

    # A picture moves no body, so the first test compiles that, and only that.
    for compiles in ({"burial", "stepping", "waking"}, set()):
        before = cached()
        result = installed("python", "-m", "pytest", "-s", "-W", "error", cwd=folder / "starter")
        assert "1 passed" in result.stdout and "Hello" not in result.stdout and "Compiling" not in result.stderr
        assert before and {path.name.partition(".")[0] for path, _ in cached().items() - before.items()} == compiles


@pytest.mark.long
def test_the_examples_and_the_starter_project_pass_strict_mypy(installed):
    shutil.copytree(ROOT / "examples", installed.folder / "examples")
    # mypy takes from its cache only what has not changed, and most of the time goes on numpy's and numba's types.
    cache = "--cache-dir", Path(os.environ["ECSWORLD_CACHE_DIR"], "test-types")
    assert "Success" in installed("python", "-m", "mypy", "--strict", *cache, "examples", "starter").stdout


def test_loading_the_pytest_fixture_imports_nothing_of_the_game():
    result = python("-c", "import sys, pytest_ecsworld; print(*sys.modules)", PYTHONPATH=str(ROOT))
    assert "pytest_ecsworld" in result.stdout.split() and not {"ecsworld", "numpy"} & set(result.stdout.split())


def needed_on(system, machine, python_version, lines):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python_version}
    return [wanted for wanted in map(Requirement, lines) if not wanted.marker or wanted.marker.evaluate(computer)]


def pins_on(*computer):
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+(; [^#@]+)?", line) for line in lines)
    needed = needed_on(*computer, lines)
    pins = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in needed}
    assert len(pins) == len(needed)
    return pins


@pytest.mark.parametrize("python_version", ["3.11", "3.15"])
@pytest.mark.parametrize(("system", "machine"), COMPUTERS)
def test_every_dependency_is_bounded_and_pinned_once(system, machine, python_version):
    pins = pins_on(system, machine, python_version)
    for wanted in needed_on(system, machine, python_version, DEPENDENCIES):
        assert {"<", "=="} & {bound.operator for bound in wanted.specifier}, wanted
        assert wanted.specifier.contains(pins[canonicalize_name(wanted.name)], prereleases=True), wanted


@pytest.mark.parametrize(("system", "machine"), COMPUTERS)
def test_only_what_has_no_wheel_is_left_out_or_held_back(system, machine):
    needed = needed_on(system, machine, "3.13", DEPENDENCIES)
    absent = {Requirement(line).name for line in DEPENDENCIES} - {wanted.name for wanted in needed}
    without_wheel = {"ARM64": {"DracoPy", "meshopt", "opengl-basisu", "rapier3d"}, "aarch64": {"opengl-basisu"}}
    assert absent == ({"rapier3d"} if (system, machine) == ("darwin", "x86_64") else without_wheel.get(machine, set()))
    held_back = any(wanted.name == "numba" and "0.63" not in wanted.specifier for wanted in needed)
    assert held_back == ((system, machine) == ("darwin", "x86_64"))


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
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # The script removes it.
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
    assert installs(start, "test") == [".[dev,codecs,export]"]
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
    start.main(["test", "--quick"])
    assert start.calls[-1][0][:4] == ["-m", "pytest", "--quick", "--numprocesses=auto"]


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


@pytest.mark.slow
def test_a_logged_warning_fails_a_test(tmp_path):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text("import logging\ndef test_it(): logging.getLogger('ecsworld.a').warning('hm')")
    result = python("-m", "pytest", "-q", cwd=tmp_path)
    assert result.returncode == 1 and "A warning was logged: hm" in result.stdout


def test_quick_takes_every_eighth_test_of_each_file_and_no_slow_one(tmp_path):
    for name in ("tests/conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "test_a.py").write_text(
        "import pytest\n@pytest.mark.slow\ndef test_slow(): pass\n"
        "@pytest.mark.parametrize('n', range(10))\ndef test_many(n): pass"
    )
    (tmp_path / "test_b.py").write_text("def test_only(): pass")
    listed = python("-m", "pytest", ".", "--quick", "--collect-only", "-q", cwd=tmp_path).stdout
    assert re.findall(r"::(.+)", listed) == ["test_many[0]", "test_many[8]", "test_only"]


def test_the_tests_have_a_home_folder_of_their_own():
    assert Path.home().name.startswith("ecsworld-home-")
