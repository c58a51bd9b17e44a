"""The native decoders for compressed data: Draco, meshopt and Basis Universal."""

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gltf.draco_header import counted_elements
from ecsworld.gltf.errors import Fault


class MissingDecoder(Fault):
    """The data may be sound, but the extra that reads it is not installed."""


@dataclass(frozen=True)
class DracoMesh:
    faces: NDArray[np.uint32] | None  # None for a point cloud
    attributes: dict[int, NDArray[Any]]  # by Draco's unique id


def _import_from_extra(module: str, place: str, what: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        cause = f"{what} needs the 'codecs' extra, which is not installed"
        raise MissingDecoder(place, cause, 'Run: pip install "ecsworld[codecs]"') from None


def decode_draco(data: memoryview, most: int, place: str) -> DracoMesh:
    """Data that gives itself more than `most` points or corners is refused before any memory is taken."""
    import DracoPy  # on first use, as most models never need it

    try:
        if (count := counted_elements(data)) > most:
            raise ValueError(f"it counts {count:,} points or corners, far more than its accessors do")
        mesh = DracoPy.decode(bytes(data))
        faces = np.asarray(mesh.faces, np.uint32).reshape(-1) if hasattr(mesh, "faces") else None
        attributes = {item["unique_id"]: item["data"] for item in mesh.attributes if item["data"] is not None}
    except Exception as error:  # the binding raises many types, and documents none
        raise Fault(place, f"the Draco data is damaged ({error})") from None
    return DracoMesh(faces, attributes)


def decode_meshopt(data: memoryview, settings: dict[str, Any], place: str) -> memoryview:
    meshopt = _import_from_extra("meshopt", place, "meshopt compression")
    try:
        rows = meshopt.decode_gltf_buffer(
            bytes(data), settings["count"], settings["byteStride"], settings["mode"], settings.get("filter")
        )
    except (ValueError, RuntimeError, TypeError) as error:
        raise Fault(place, f"the meshopt data is damaged ({error})") from None
    return memoryview(rows.tobytes())


def open_ktx2(data: bytes, place: str) -> Any:
    """A texture with `width`, `height` and `transcode`; nothing is decoded yet."""
    return _import_from_extra("opengl_basisu", place, "a KTX2 texture").open(data)
