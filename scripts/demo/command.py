"""The command line of a script that writes models."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from demo.glb import Model

ROOT = Path(__file__).resolve().parents[2]


def write_models(description: str, builders: Iterable[Callable[[], Model]], folder: str) -> Path:
    """folder is where they go by default, from the top of the repository. Returns where they went."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, default=ROOT / folder, metavar="DIR", help=f"default: {folder}")
    out: Path = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    for build in builders:
        build().write(out)
    return out
