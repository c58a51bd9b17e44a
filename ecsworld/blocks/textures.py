"""The pixels of each block texture, and the packs that replace the built-in ones."""

from pathlib import Path

import numpy as np

from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.files.names import folded
from ecsworld.maths import Array
from ecsworld.paths import data_folder
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.boxes import MIRRORED_SUFFIX


class BlockTextures:
    def __init__(self) -> None:
        self.version = 0
        """Goes up whenever any texture changes."""
        self.pack = ""
        """As it was asked for."""
        self.files: dict[str, Path] = {}
        """Where the textures of plugins and of the pack came from, to read again when they are saved."""
        self._pixels: dict[str, Array] = {}

    def pixels(self, name: str) -> Array:
        """RGBA, top row first, and a square of any power of two. name is the texture of a Face."""
        if name.endswith(MIRRORED_SUFFIX):
            return np.ascontiguousarray(self.pixels(name.removesuffix(MIRRORED_SUFFIX))[:, ::-1])
        return self._pixels[name] if name in self._pixels else textures.built_in(name)

    def put(self, name: str, pixels: Array, file: Path | None = None) -> None:
        if file is None:
            self.files.pop(name, None)
        else:
            self.files[name] = file
        if name not in self._pixels or not np.array_equal(self._pixels[name], pixels):
            self._pixels[name] = pixels
            self.version += 1

    def use_pack(self, pack: str) -> list[str]:
        """Takes what it can from a pack, and returns what is wrong with the rest."""
        self.pack, known = pack, textures.built_in_names()
        self._pixels = {name: pixels for name, pixels in self._pixels.items() if name not in known}
        self.files = {name: path for name, path in self.files.items() if name not in known}
        self.version += 1
        try:
            files = _files_of(pack) if pack else []
        except BadValueError as error:
            return [f"{error} The built-in textures are used."]
        problems = []
        for path in files:
            self.files[path.stem.casefold()] = path
            try:
                self._pixels[path.stem.casefold()] = textures.from_file(path)
            except BadValueError as error:
                problems.append(f"{error} The built-in texture is used.")
        return problems


def packs_folder() -> Path:
    return data_folder() / "texture_packs"


def list_texture_packs() -> list[str]:
    """The names that Settings.texture_pack takes, besides a path and the empty one."""
    try:
        folders = [path.name for path in packs_folder().iterdir() if path.is_dir()]
    except OSError:
        return []
    return sorted((name for name in folders if not name.startswith(".")), key=str.casefold)


def _files_of(pack: str) -> list[Path]:
    packs = list_texture_packs()
    named = pack if pack in packs else next((name for name in packs if folded(name) == folded(pack)), None)
    try:
        folder = Path(pack).expanduser() if named is None else packs_folder() / named
        if not folder.is_dir():
            raise BadValueError(
                f"The texture pack {pack!r} is neither a folder nor the name of one in {packs_folder()}."
                + did_you_mean(pack, packs)
            )
        # Unpacking an archive often leaves the pictures a folder or two down. The shallowest wins, so it is last.
        found = [path for pattern in ("*/*/*", "*/*", "*") for path in sorted(folder.glob(pattern))]
    except (OSError, RuntimeError) as error:
        raise BadValueError(f"Cannot read the texture pack {pack!r}: {error}.") from error
    known = textures.built_in_names()
    files = {path.stem.casefold(): path for path in found if path.suffix.casefold() == ".png"}
    if not files.keys() & known:
        raise BadValueError(f"The texture pack {folder} has no PNG named like a texture, such as stone.png.")
    return [path for name, path in files.items() if name in known]
