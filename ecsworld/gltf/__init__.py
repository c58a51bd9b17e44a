"""glTF files to arrays. No GL and no ECS; any number of threads may load at once."""

from ecsworld.gltf.errors import ModelError
from ecsworld.gltf.loader import load_model
from ecsworld.gltf.model import Model
from ecsworld.gltf.pose import bounds, is_skinned, posed
from ecsworld.gltf.summary import describe

__all__ = ["Model", "ModelError", "bounds", "describe", "is_skinned", "load_model", "posed"]
