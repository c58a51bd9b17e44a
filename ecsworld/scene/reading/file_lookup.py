"""Finds the model and image files that a scene names."""

# pathlib's versions raise for a name that is too long, or for an unknown user.
# ruff: noqa: PTH110, PTH111, PTH113

import os
import re
from pathlib import Path

from ecsworld.errors import did_you_mean
from ecsworld.files.names import folded, on_disk
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.props.models.bundled import bundled_hint, bundled_model
from ecsworld.scene.problems import ProblemKind, ProblemReport

_IMAGE_SUFFIXES = (".png", ".webp", ".jpg", ".jpeg")
_FACES = {
    "+x": ("px", "posx", "right"),
    "-x": ("nx", "negx", "left"),
    "+y": ("py", "posy", "top", "up"),
    "-y": ("ny", "negy", "bottom", "down"),
    "+z": ("pz", "posz", "front"),
    "-z": ("nz", "negz", "back"),
}


class FileLookup:
    """Looks each name up once, however many props use it."""

    def __init__(self, folder: Path, report: ProblemReport) -> None:
        self._folder = folder
        self._report = report
        self._cache: dict[str, tuple[Path, str]] = {}

    def model(self, written: str, key: KeyPath) -> Path:
        """A model that is not found keeps its path as written."""
        if (bundled := bundled_model(written)) is not None:
            if not os.path.isfile(bundled):
                self._report.add(key, f"There is no built-in model '{written}'.{bundled_hint(bundled)}", "model")
            return bundled
        return self._file(written, key, "model") or self._cache[written][0]

    def structure(self, written: str, key: KeyPath) -> Path:
        """One that is not found keeps its path as written, so that it shows once it is there."""
        return self._file(written, key, "model") or self._cache[written][0]

    def skybox(self, written: str | tuple[str, ...], key: KeyPath) -> tuple[Path, ...] | None:
        if isinstance(written, str):
            faces = self._faces_in_folder(written, key)
        else:
            faces = [face for i, name in enumerate(written) if (face := self._file(name, (*key, i), "error"))]
        return tuple(faces) if len(faces) == len(_FACES) else None

    def _file(self, written: str, key: KeyPath, kind: ProblemKind) -> Path | None:
        if written not in self._cache:
            found = self._find(written)
            self._cache[written] = (
                # The file itself is not resolved: a linked .gltf keeps its textures beside the link.
                (found.parent.resolve() / found.name, "")
                if found
                else (self._folder / _portable(written), self._missing_message(written, "file"))
            )
        path, error = self._cache[written]
        if error:
            self._report.add(key, error, kind)
        return None if error else path

    def _find(self, written: str) -> Path | None:
        if os.path.isfile(self._folder / written):
            return self._folder / written
        from ecsworld.gltf.files import find_file  # slow to import, and not needed for an exact name

        return find_file(self._folder, written) or find_file(self._folder, _portable(written))

    def _missing_message(self, written: str, noun: str) -> str:
        if re.match(r"(?i)(https?|ftp)://", written):
            return f"'{written}' is a web address. Download the {noun} and give its path."
        path, rest = _walk_path(self._folder, _portable(written))
        if not rest:
            if noun == "folder":
                return f"'{written}' is not a folder. Give a folder of six images, or a list of six files."
            return f"'{written}' is not a file. If it is a folder, name the file inside it."
        hint = self._suggest_path(written, path, rest) if self._report.may_suggest() else ""
        hint = hint or (bundled_hint(Path(written)) if noun == "file" else "")
        return f"There is no {noun} '{written}'.{hint or f' Paths start from {self._folder}.'}"

    def _suggest_path(self, written: str, folder: Path, rest: tuple[str, ...]) -> str:
        """Corrects a misspelt part of the path, or finds the same name in another folder close by."""
        start = Path(*Path(_portable(written)).parts[: -len(rest)])
        for entry in _entries(self._folder):
            for other in (entry, *_entries(entry)):
                if folded(other.name) == folded(rest[-1]):
                    return f" Did you mean '{other.relative_to(self._folder).as_posix()}'?"
        # Stems are compared, or every .glb would be near every other.
        stem = Path(rest[0]).stem
        near = [
            e for e in _entries(folder) if did_you_mean(stem, [e.stem]) and not _walk_path(e, "/".join(rest[1:]))[1]
        ]
        return did_you_mean(_portable(written), [start.joinpath(e.name, *rest[1:]).as_posix() for e in near])

    def _faces_in_folder(self, written: str, key: KeyPath) -> list[Path]:
        folder, rest = _walk_path(self._folder, _portable(written))
        if rest or not folder.is_dir():
            self._report.add(key, self._missing_message(written, "folder"))
            return []
        images = [e for e in _entries(folder.resolve()) if e.suffix.lower() in _IMAGE_SUFFIXES and os.path.isfile(e)]
        matches = {face: _best_matches(images, names) for face, names in _FACES.items()}
        advice = "list the six files in the order +x, -x, +y, -y, +z, -z."
        if missing := [f"{face} ({', '.join(_FACES[face])})" for face, found in matches.items() if not found]:
            message = f"'{written}' has no PNG, JPEG or WebP image named for {', '.join(missing)}."
            self._report.add(key, f"{message} Rename the images, or {advice}")
        elif ambiguous := next((found for found in matches.values() if len({e.stem for e in found}) > 1), None):
            message = f"'{written}' has several images for one face: {', '.join(e.name for e in ambiguous[:4])}."
            self._report.add(key, f"{message} Remove the spare ones, or {advice}")
        else:
            return [min(found, key=lambda e: _IMAGE_SUFFIXES.index(e.suffix.lower())) for found in matches.values()]
        return []


def _best_matches(images: list[Path], names: tuple[str, ...]) -> list[Path]:
    """A whole last word is preferred to a suffix, so that "sky_up" is the top and "backup" is not."""
    words = {image: re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", image.stem) for image in images}
    as_word = [i for i in images if any("".join(words[i][-count:]).lower() in names for count in (1, 2))]
    return as_word or [image for image in images if image.stem.lower().endswith(names)]


def _portable(written: str) -> str:
    return os.path.expanduser(on_disk(written.strip().replace("\\", "/")))


def _walk_path(base: Path, written: str) -> tuple[Path, tuple[str, ...]]:
    """Follows a path, in any letter case, as far as it exists. Returns that, and the remaining parts."""
    parts = Path(written).parts
    for index, part in enumerate(parts):
        if os.path.exists(base / part):
            base /= part
        elif match := next((entry for entry in _entries(base) if folded(entry.name) == folded(part)), None):
            base = match
        else:
            return base, parts[index:]
    return base, ()


def _entries(folder: Path) -> list[Path]:
    """Lists a folder without its hidden files, such as the ._px.png that macOS leaves in archives."""
    try:
        return [folder / name for name in sorted(entry.name for entry in folder.iterdir()) if not name.startswith(".")]
    except OSError:
        return []
