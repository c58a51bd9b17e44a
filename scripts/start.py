"""Sets ecsworld up in .venv and runs it. It needs nothing but Python 3.11 or later.

python3 scripts/start.py play [ARGS]          play; ARGS go to `ecsworld play`
python3 scripts/start.py test [PYTEST ARGS]   run the tests
python3 scripts/start.py test --quick         run a sample of every feature's tests
python3 scripts/start.py setup                install what both need, and run nothing
"""

# Python 3.6 must be able to parse this file and reach the version check, so annotations are quoted.

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
STAMP = VENV / "ecsworld-installed.txt"
TEST_EXTRAS = ("dev", "codecs", "export")


class Need(NamedTuple):
    name: str
    packages: str
    """On Debian and Ubuntu."""
    present: bool


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(
            f"ecsworld needs Python {OLDEST[0]}.{OLDEST[1]} or later, and this is {sys.version.split()[0]}."
            " Install a newer one from python.org or your package manager, and run this command with it."
        )
    command, rest = arguments[0] if arguments else "", arguments[1:]
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if command not in ("play", "test", "setup"):
        sys.exit(f"Say what to do: play, test or setup.\n\n{__doc__}")

    testing = command != "play"
    provide([need for need in system_needs(testing) if not need.present])
    install(TEST_EXTRAS if testing else ())
    if command == "play":
        # In the caller's folder, which is what their paths are relative to.
        return hand_over([str(PYTHON), "-P", "-m", "ecsworld", "play", *rest], Path.cwd())
    if command == "setup":
        return 0
    if rest in ([], ["--quick"]):
        # Or each of the suite's dozens of processes would compile the source, and the first ones the kernels too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        compile_all = "from ecsworld.warmup import LATER_GROUPS, warm_up; warm_up(*LATER_GROUPS)"
        subprocess.call([str(PYTHON), "-c", compile_all], cwd=ROOT)
        rest = [*rest, "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
    return hand_over([str(PYTHON), "-m", "pytest", *rest], ROOT)


def system_needs(testing: bool) -> "list[Need]":
    if not sys.platform.startswith("linux"):
        return [Need("glslang", "", bool(shutil.which("glslangValidator")))] if testing else []
    can_make_venv = PYTHON.exists() or importlib.util.find_spec("ensurepip") is not None
    # The libraries only dispatch to a driver, which may be the graphics card's own rather than Mesa.
    has_driver = loads("libEGL_nvidia.so.0") or (loads("libEGL_mesa.so.0") and loads("libGLX_mesa.so.0"))
    needs = [
        Need("Python's venv module", "python{}.{}-venv".format(*sys.version_info), can_make_venv),
        Need("OpenGL", "libgl1", loads("libGL.so.1")),
        Need("EGL", "libegl1", loads("libEGL.so.1")),
        Need("Mesa", "libegl-mesa0 libglx-mesa0 libgl1-mesa-dri", has_driver),
        Need("fontconfig", "libfontconfig1", loads("libfontconfig.so.1")),
    ]
    if testing:
        needs += [
            Need("Xvfb", "xvfb", bool(shutil.which("Xvfb"))),
            Need("xdotool", "xdotool", bool(shutil.which("xdotool"))),
            Need("glslang", "glslang-tools", bool(shutil.which("glslangValidator"))),
        ]
    return needs


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def is_debian() -> bool:
    """Or Ubuntu, or another of its kin."""
    return Path("/etc/debian_version").exists() and bool(shutil.which("apt-get"))


def provide(missing: "list[Need]") -> None:
    """Installs them if it may. Otherwise it says what to install and carries on, as some may not be missed."""
    if not missing:
        return
    say(f"This computer lacks: {', '.join(need.name for need in missing)}.")
    packages = [package for need in missing for package in need.packages.split()]
    if not is_debian():
        say("Install them with your system's package manager. Trying without them.")
    elif os.geteuid() != 0:
        say(f"Install them with: sudo apt-get install {' '.join(packages)}\nTrying without them.")
    else:
        say(f"Installing {' '.join(packages)} with apt-get.")
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # One broken source fails the update, while the others may still have what is needed.
        subprocess.call(["apt-get", "update", "-qq"], env=environment, stdout=sys.stderr)
        command = ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages]
        if subprocess.call(command, env=environment, stdout=sys.stderr):
            sys.exit(f"apt-get could not install {' '.join(packages)}. Its reason is above.")


def install(extras: "tuple[str, ...]") -> None:
    # The install is editable, so only these files and the checkout's place can put it out of date.
    inputs = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    if not venv_works():
        say(f"Making a virtual environment in {VENV}.")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit("The virtual environment could not be made. On Debian or Ubuntu, install python3-venv.")
    if STAMP.exists() and {digest, *extras} <= set(STAMP.read_text(encoding="utf-8").split()):
        return
    say("Installing ecsworld and its Python packages. This takes a minute or so, once.")
    target = f".[{','.join(extras)}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"pip could not install the packages; its reason is above. To start afresh, delete {VENV}.")
    STAMP.write_text(" ".join([digest, *extras]), encoding="utf-8")


def venv_works() -> bool:
    """False too for one that was interrupted, or whose Python has since been removed."""
    check = f"import sys, importlib.util as u; sys.exit(sys.version_info < {OLDEST} or not u.find_spec('pip'))"
    try:
        return subprocess.call([str(PYTHON), "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def hand_over(command: "list[str]", folder: Path) -> int:
    if os.name != "nt":  # On Windows, exec would return to the prompt at once.
        os.chdir(folder)
        os.execv(command[0], command)
    return subprocess.call(command, cwd=folder)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
