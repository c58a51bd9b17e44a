"""rapier3d, imported on first use: most games have no rigid body, and some systems have no wheel."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["import_problem", "is_panic", "rapier"]


class _LazyModule:
    def __getattr__(self, name: str) -> object:
        value = vars(self)[name] = getattr(importlib.import_module("rapier3d"), name)
        return value


if TYPE_CHECKING:
    import rapier3d as rapier
else:
    rapier = _LazyModule()


def import_problem() -> str | None:
    """A message for the user, if it cannot be imported."""
    try:
        importlib.import_module("rapier3d")
    except ImportError as error:
        return (
            f"Rigid bodies stay still, because the package rapier3d could not be imported ({error})."
            " Install it with: pip install rapier3d. It has no wheel for Intel Macs or for Windows on ARM."
        )
    return None


def is_panic(error: BaseException) -> bool:
    """Whether it is a Rust panic. Their class cannot be imported."""
    return type(error).__name__ == "PanicException"
