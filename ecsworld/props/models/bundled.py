"""The models that come with the package, and go by names like `ecsworld:sheep`."""

from pathlib import Path

from ecsworld.paths import ASSETS

FOLDER = ASSETS / "demo" / "models"
PREFIX = "ecsworld:"


def bundled_model(written: object) -> Path | None:
    """The file that a name like `ecsworld:sheep` stands for, wherever the package is installed."""
    if isinstance(written, str) and written.casefold().startswith(PREFIX):
        return FOLDER / f"{written[len(PREFIX) :].casefold().removesuffix('.glb')}.glb"
    return None


def bundled_hint(missing: Path) -> str:
    """A hint about the built-in models for a missing file, with a leading space. Empty if none applies."""
    names = sorted(path.stem for path in FOLDER.glob("*.glb"))
    if missing.parent in (FOLDER, FOLDER.resolve()):
        return f" The built-in models are: {', '.join(names)}."
    name = missing.name.casefold()
    return f" Did you mean '{PREFIX}{name}'?" if name in names else ""
