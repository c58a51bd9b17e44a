"""The choice of sky: generated, a skybox or a studio backdrop."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(slots=True)
class Sky:
    skybox: tuple[Path, ...] | None = None
    """Six images, +x, -x, +y, -y, +z, -z, in place of sun, moon, stars and clouds."""
    studio: bool = False
    """A plain grey backdrop and white light, for looking at a model."""
