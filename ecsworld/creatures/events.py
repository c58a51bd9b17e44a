"""What creatures tell the parts that are heard."""

import os
from dataclasses import dataclass

from ecsworld.maths import Vec3


@dataclass(frozen=True, slots=True)
class CreatureCalled:
    voice: str | os.PathLike[str]
    position: Vec3
    volume: float
    pitch: float
