"""`ecsworld new`: writes a starter project."""

import os
import shlex
import subprocess
from contextlib import ExitStack
from pathlib import Path

from ecsworld.errors import EcsworldError, printable
from ecsworld.paths import ASSETS

FILES = {
    "scene.toml": "starter/scene.toml",
    "models/sheep.glb": "demo/models/sheep.glb",
    "hop.py": "starter/hop.py.txt",
    "test_hop.py": "starter/test_hop.py.txt",
    "README.md": "starter/README.md.txt",
    ".gitignore": "starter/gitignore.txt",
}
"""Each file of a new project, and the asset that it is a copy of."""


def run_new(folder: Path) -> None:
    try:
        _create(folder.expanduser())
    except OSError as error:
        raise EcsworldError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error
    quoted = subprocess.list2cmdline([folder]) if os.name == "nt" else shlex.quote(str(folder))
    print(printable(f"Made a project in {folder}. To play it:"))
    print(printable(f"  cd {quoted}"), "  ecsworld scene.toml --plugin hop.py", sep="\n")


def _create(folder: Path) -> None:
    """Writes every file, or none."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise EcsworldError(f"{folder} is a file. Name a new or empty folder.")
    # A new repository may already have a .gitignore.
    wanted = [name for name in FILES if name != ".gitignore" or not os.path.lexists(folder / name)]
    if taken := [name for name in wanted if os.path.lexists(folder / name)]:
        raise EcsworldError(f"{folder} already has {', '.join(taken)}, so nothing was written. Name a new folder.")
    with ExitStack() as undo:
        for name in wanted:
            for parent in reversed((folder / name).parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                file.write((ASSETS / FILES[name]).read_bytes())
        undo.pop_all()
