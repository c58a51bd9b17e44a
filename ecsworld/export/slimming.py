"""Takes debugging symbols, and the paths of the author's Python, out of the libraries that were collected."""

import os
import subprocess
import sys
from pathlib import Path


def slim(internal: Path) -> None:
    files = [path for path in internal.rglob("*") if path.is_file() and not path.is_symlink()]
    for path in files:
        if path.name.startswith("_sysconfigdata"):
            _hide_prefix(path)
        # Elsewhere symbols are in files of their own, and a library is signed.
        elif sys.platform.startswith("linux") and ".so" in path.suffixes:
            path.chmod(path.stat().st_mode | 0o300)
            _strip(path)
            _hide_prefix(path)


def _strip(library: Path) -> None:
    """An old strip breaks a library that a wheel's tools have patched, so the result must load to be kept."""
    stripped = library.with_name(f"{library.name}.stripped")
    commands: list[list[str | Path]] = [["strip", "-o", stripped, library], ["ldd", stripped]]
    results = (subprocess.run(command, check=False, capture_output=True) for command in commands)
    if all(not (result.returncode or result.stderr) for result in results):
        stripped.replace(library)
    stripped.unlink(missing_ok=True)


def _hide_prefix(path: Path) -> None:
    """A Python that was built or unpacked in the author's home folder has that path in it, and never uses it here."""
    prefix = Path(sys.base_prefix)
    if Path.home() in prefix.parents and (old := os.fsencode(prefix)) in (data := path.read_bytes()):
        # The length must stay, and so must the end, which the linker may share with another string.
        hidden = len(os.fsencode(Path.home()))
        path.write_bytes(data.replace(old, b"/".ljust(hidden, b"x") + old[hidden:]))
