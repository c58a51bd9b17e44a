from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.checked import Checked


@dataclass(slots=True)
class Name(Checked):
    value: str

    _CONVERT: ClassVar[dict[str, Any]] = {"value": str}
