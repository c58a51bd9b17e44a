"""The native decoders for compressed data: Draco, meshopt and Basis Universal."""

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gltf.draco_header import counted_elements
from ecsworld.gltf.errors import LoadError

_NO_WHEEL = "it has no wheel: export the model uncompressed, or compile the package with: pip install {}"


class MissingDecoder(LoadError):
    """The data may be valid, but the package that reads it is not installed."""


@dataclass(frozen=True)
class DracoMesh:
    faces: NDArray[np.uint32] | None  # None for a point cloud
    attributes: dict[int, NDArray[Any]]  # by Draco's unique id


def _import_from_extra(module: str, place: str, what: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        cause = f"{what} needs the 'codecs' extra, whose package {module} is not installed"
        fix = f'Run: pip install "ecsworld[codecs]". If that leaves it out, {_NO_WHEEL.format(module)}'
        raise MissingDecoder(place, cause, fix) from None


def decode_draco(data: memoryview, most: int, place: str) -> DracoMesh:
    """Data whose header declares more than `most` points or indices is refused before it is decoded."""
    try:
        import DracoPy  # on first use, as most models never need it
    except ImportError:
        cause = "Draco compression needs the package DracoPy, which is not installed"
        raise MissingDecoder(place, cause, f"On Windows on ARM, {_NO_WHEEL.format('DracoPy')}") from None
    try:
        if (count := counted_elements(data)) > most:
            raise ValueError(f"it counts {count:,} points or corners, far more than its accessors do")
        mesh = DracoPy.decode(bytes(data))
        faces = np.asarray(mesh.faces, np.uint32).reshape(-1) if hasattr(mesh, "faces") else None
        attributes = {item["unique_id"]: item["data"] for item in mesh.attributes if item["data"] is not None}
    except Exception as error:  # the binding raises many types, and documents none
        raise LoadError(place, f"the Draco data is damaged ({error})") from None
    return DracoMesh(faces, attributes)


def decode_meshopt(data: memoryview, settings: dict[str, Any], place: str) -> memoryview:
    meshopt = _import_from_extra("meshopt", place, "meshopt compression")
    try:
        rows = meshopt.decode_gltf_buffer(
            bytes(data), settings["count"], settings["byteStride"], settings["mode"], settings.get("filter")
        )
    except (ValueError, RuntimeError, TypeError) as error:
        raise LoadError(place, f"the meshopt data is damaged ({error})") from None
    return memoryview(rows.tobytes())


def open_ktx2(data: bytes, place: str) -> Any:
    """A texture with `width`, `height` and `transcode`; nothing is decoded yet."""
    return _import_from_extra("opengl_basisu", place, "a KTX2 texture").open(data)
