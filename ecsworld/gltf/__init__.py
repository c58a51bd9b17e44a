"""Loads glTF 2.0 files into numpy arrays. No GL and no ECS; any number of threads may load at once.

`model.py` describes the result, and `loader.py` lists the steps. To read a new extension, name it in `extensions.py`,
add its schema to `document.py`, and use it in the reader of its part, such as `materials.py`.
"""

from pathlib import Path

from ecsworld.gltf.errors import ModelError
from ecsworld.gltf.model import Model
from ecsworld.gltf.pose import bounds, is_skinned, posed
from ecsworld.gltf.summary import describe

__all__ = ["Model", "ModelError", "bounds", "describe", "is_skinned", "load_model", "posed"]


def load_model(path: str | Path, data: bytes | None = None) -> Model:
    """Raises ModelError for a file that cannot be used. data is read in place of the file's own contents."""
    # pygltflib is slow to import, and a world with no props never needs it.
    from ecsworld.gltf import loader

    return loader.load_model(path, data)
