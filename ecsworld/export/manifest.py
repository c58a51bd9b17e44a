"""What an exported folder says about itself, and the names of its parts."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

INTERNAL = "_internal"
"""Beside the program. It holds Python, the libraries, and the three below."""
GAME = "game"
KERNELS = "kernels"
MANIFEST = "ecsworld-export.json"
LICENSES = "licenses"
README = "README.txt"


@dataclass(slots=True)
class Manifest:
    """Paths are relative to the GAME folder, with forward slashes."""

    name: str
    scene: str
    working_folder: str
    plugins: list[str] = field(default_factory=list)
    entry_points: dict[str, str] = field(default_factory=dict)
    """The plugins that came from installed packages."""
    import_folders: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)
    """The names in the exported folder that a later export replaces."""
    licenses: list[str] = field(default_factory=list)
    """The files that the export wrote in LICENSES. Any others there are the author's."""

    def write(self, internal: Path) -> None:
        (internal / MANIFEST).write_text(json.dumps(asdict(self), indent=2), encoding="ascii")


def read_manifest(internal: Path) -> Manifest:
    return Manifest(**json.loads((internal / MANIFEST).read_bytes()))
