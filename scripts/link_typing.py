"""Mirrors the installed package layout in .typing/ecsworld, for mypy and pyright.

Run it after adding a module or a folder directly under ecsworld/.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAPPED = ("assets", "components", "shaders", "systems")


def main() -> None:
    mirror = ROOT / ".typing" / "ecsworld"
    mirror.mkdir(parents=True, exist_ok=True)
    for link in mirror.iterdir():
        link.unlink()
    for source in [*(ROOT / "ecsworld").iterdir(), *(ROOT / name for name in MAPPED)]:
        if source.name != "__pycache__":
            (mirror / source.name).symlink_to(Path("../..") / source.relative_to(ROOT))


if __name__ == "__main__":
    main()
