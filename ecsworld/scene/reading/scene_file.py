"""Reads a scene file from the disk, and explains a path that names something else."""

import stat
from pathlib import Path

from ecsworld.errors import did_you_mean
from ecsworld.files.text import TextFileError, decode_text
from ecsworld.voxel.structures.suffixes import is_structure

MAX_BYTES = 64 * 2**20
_MODEL_SUFFIXES = (".glb", ".gltf")


def read_text(path: Path) -> str:
    """Lines end in \\n."""
    if path.suffix.lower() in _MODEL_SUFFIXES:
        raise TextFileError(path, "This is a model, not a scene. Open it with `ecsworld view`, or name it in a scene.")
    if is_structure(path):
        raise TextFileError(path, "This is a structure, not a scene. Open it with `ecsworld view`, or /import it.")
    if path.suffix.lower() == ".py":
        raise TextFileError(path, f"This is a plugin, not a scene. Pass it as --plugin {path}")
    return to_text(read_bytes(path), path)


def to_text(data: bytes, path: Path) -> str:
    if (text := decode_text(data)) is None:
        raise TextFileError(path, "This is not a text file, or it is cut short. Save the scene as UTF-8 text.")
    return text


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            inside = [str(scene) for scene in sorted(path.glob("*.toml"))]
            hint = did_you_mean(str(path / "scene.toml"), inside) or " Name a .toml file."
            raise TextFileError(path, f"This is a folder, not a scene file.{hint}")
        if not stat.S_ISREG(status.st_mode):
            raise TextFileError(path, "This is not a regular file. Save the scene to a file first.")
        if status.st_size > MAX_BYTES:
            raise TextFileError(path, f"A scene file may hold at most {MAX_BYTES >> 20} MiB. Is this the right file?")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise TextFileError(path, f"There is no such scene file.{_suggest_scene(path) or ' Check the path.'}") from None
    except OSError as error:
        raise TextFileError(
            path, f"The file cannot be read ({error.strerror}). Check its path and permissions."
        ) from None


def _suggest_scene(path: Path) -> str:
    try:
        return did_you_mean(path.name, [entry.name for entry in path.parent.iterdir() if ".toml" in entry.name.lower()])
    except (OSError, ValueError):
        return ""
