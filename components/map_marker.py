"""A place that the map marks."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.checked import Checked


@dataclass(slots=True)
class MapMarker(Checked):
    """Puts a flag on the map at its entity's Transform."""

    name: str = ""

    _CONVERT: ClassVar[dict[str, Any]] = {"name": str}
