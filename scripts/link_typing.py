"""Mirrors the installed package layout in .typing/ecsworld, for mypy and pyright.

Run it after adding a module or a folder directly under ecsworld/.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAPPED = ("assets", "components", "shaders", "systems")


def main() -> None:
    mirror = ROOT / ".typing" / "ecsworld"
    mirror.mkdir(parents=True, exist_ok=True)
    try:
        (trial := mirror / "trial").unlink(missing_ok=True)
        trial.symlink_to(ROOT)
    except OSError as error:
        sys.exit(f"Links cannot be made here ({error.strerror}). On Windows, switch on Developer Mode.")
    for link in list(mirror.iterdir()):
        link.unlink()
    for source in [*(ROOT / "ecsworld").iterdir(), *(ROOT / name for name in MAPPED)]:
        if source.name != "__pycache__":
            (mirror / source.name).symlink_to(Path("../..") / source.relative_to(ROOT), source.is_dir())


if __name__ == "__main__":
    main()
