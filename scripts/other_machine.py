"""Runs the tests as they would run on a stranger's computer.

    python3 scripts/other_machine.py [--python PATH] [--folder DIR] [PYTEST ARGS]

They run against the wheel, installed read-only in a folder whose path has spaces and non-ASCII letters, in the C locale
with Python's UTF-8 mode and locale coercion off. Started by root, they run as the user `nobody`, who must be able to
run that Python. It needs a POSIX system, git, and the libraries that `start.py setup` names.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
AWKWARD = "Zoë's games 日本"
EXTRAS = ("dev", "codecs")
MOST_PROCESSES = 4
BARE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
CONDITIONS = """
import locale, os, sys, ecsworld
from ecsworld.warmup import warm_up
folder = os.path.dirname(ecsworld.__file__)
print(f"Python {sys.version.split()[0]}, user {os.geteuid()}, {locale.getencoding()}, in {folder}", flush=True)
assert os.geteuid() != 0 and not sys.flags.utf8_mode and "/install/" in folder
assert not os.access(folder, os.W_OK)
warm_up()
"""


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--python", default=sys.executable, help="the interpreter to test on")
    parser.add_argument("--folder", type=Path, help="work here, and keep the packages and kernels for the next run")
    options, for_pytest = parser.parse_known_args()
    if os.name != "posix":
        sys.exit("This needs a POSIX system. On Windows, run: python scripts/start.py test")
    os.umask(0o022)
    with ExitStack() as cleanup:
        if options.folder is None:
            options.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ecsworld-")))
            options.folder.chmod(0o755)
        folder = options.folder.resolve() / AWKWARD
        source, home, wheels = folder / "source", folder / "home", options.folder.resolve() / "wheels"
        home.mkdir(parents=True, exist_ok=True)
        copy_checkout(source)
        python = make_environment(options.python, options.folder.resolve() / "other packages")
        install(python, source, folder / "install", wheels)
        # The tests build the wheel too, and this user may have no way to the package index.
        variables = {"HOME": str(home), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels.as_uri(), **BARE}
        variables |= {name: os.environ[name] for name in ("PATH", "CI") if name in os.environ}
        run_as = {"cwd": source, "env": variables, **give_away(source, home)}
        try:
            if subprocess.call([python, "-P", "-c", CONDITIONS], **run_as):
                sys.exit("The installed game does not start. The reason is above.")
        except PermissionError:
            sys.exit(f"The user cannot reach {python.resolve()} or {folder}. Choose another --python or --folder.")
        # -P keeps the copy's own package off the path.
        pytest = [python, "-P", "-m", "pytest"]
        runs = [
            subprocess.Popen([*pytest, *part], **run_as) for part in ([for_pytest] if for_pytest else shares(source))
        ]
        return max(abs(run.wait()) for run in runs)


def shares(source: Path) -> list[list[str]]:
    """The test files, dealt out to a few processes. In this locale, xdist cannot send its workers the path."""
    files = sorted(path.relative_to(source).as_posix() for path in source.glob("tests/**/test_*.py"))
    count = min(os.cpu_count() or 1, MOST_PROCESSES)
    return [["-q", *files[first::count]] for first in range(count)]


def copy_checkout(source: Path) -> None:
    shutil.rmtree(source, ignore_errors=True)
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in map(os.fsdecode, filter(None, listed.split(b"\0"))):
        if os.path.lexists(ROOT / name):
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name, follow_symlinks=False)


def make_environment(interpreter: str, venv: Path) -> Path:
    """For the dependencies. In this locale, Python 3.13 can load no compiled module from a path that is not ASCII."""
    if (found := shutil.which(interpreter)) is None:
        sys.exit(f"There is no Python at {interpreter}.")
    version = subprocess.check_output([found, "-c", "import sys; print(sys.version, sys.base_prefix)"])
    if not (stamp := venv / "made-by.txt").exists() or stamp.read_bytes() != version:
        run(found, "-m", "venv", "--clear", venv)
        stamp.write_bytes(version)
    return venv / "bin" / "python"


def install(python: Path, source: Path, target: Path, wheels: Path) -> None:
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))
    extras = project["project"]["optional-dependencies"]
    needs = [*project["project"]["dependencies"], *(need for extra in EXTRAS for need in extras[extra])]
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "install", "-c", source / "constraints.txt", *needs)
    if target.exists():
        run("chmod", "-R", "u+w", target)
    for old in (wheels, target):
        shutil.rmtree(old, ignore_errors=True)
    run(*pip, "download", "--dest", wheels, *project["build-system"]["requires"])
    run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, source)
    for litter in ("build", "ecsworld.egg-info"):
        shutil.rmtree(source / litter, ignore_errors=True)
    run(*pip, "install", "--no-deps", "--target", target, *wheels.glob("ecsworld-*.whl"))
    run("chmod", "-R", "a-w", target)
    (packages,) = python.parent.parent.glob("lib/python*/site-packages")
    line = f"import os, sys; sys.path.append(os.fsdecode({os.fsencode(target)!r}))\n"
    (packages / "ecsworld.pth").write_text(line, encoding="ascii")


def run(*command: object) -> None:
    words = list(map(str, command))
    result = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if result.returncode:
        sys.exit(f"{result.stdout.decode(errors='replace')}\nThis failed: {' '.join(words)}")


def give_away(*folders: Path) -> dict[str, object]:
    """Returns the arguments of subprocess.call that run a command as their new owner."""
    if os.geteuid() != 0:
        return {}
    import pwd

    user = pwd.getpwnam("nobody")
    subprocess.check_call(["chown", "-Rh", f"{user.pw_uid}:{user.pw_gid}", *folders])
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


if __name__ == "__main__":
    sys.exit(main())
