"""What the crosshair is on."""

from dataclasses import dataclass

from ecsworld.resources.voxels import Hit


@dataclass(slots=True)
class Aim:
    hit: Hit | None = None
