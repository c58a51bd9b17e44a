"""Splits a .gltf or .glb file into its JSON and binary chunk, and recognises other formats for error messages."""

import json
import re
import struct
from typing import Any

from ecsworld.gltf import limits
from ecsworld.gltf.errors import LoadError, quoted

_HEADER = struct.Struct("<4sII")
_CHUNK = struct.Struct("<I4s")
_CONVERT = "Convert it to glTF 2.0, for example with Blender's File > Export > glTF 2.0."
_UNPACK = "Unpack it, and name the .gltf or .glb file inside."
_DOWNLOAD = "The download or save may not have finished: get the file again."

_OTHER_FORMATS = [
    (rb"Kaydara FBX|\s*; FBX", "an FBX file", _CONVERT),
    (rb"PK\x03\x04|PK\x05\x06", "a ZIP archive", _UNPACK),
    (rb"Rar!|7z\xbc\xaf|\x1f\x8b", "a compressed archive", _UNPACK),
    (rb"BLENDER", "a Blender project", _CONVERT),
    (rb"ply\s", "a PLY file", _CONVERT),
    (rb"solid\s", "an STL file", _CONVERT),
    (rb"PXR-USDC|#usda", "a USD file", _CONVERT),
    (rb"VOX ", "a MagicaVoxel file", "Give it a name that ends in .vox."),
    (rb"\x89PNG|\xff\xd8\xff", "an image", "Name the .gltf or .glb file that uses it."),
    (rb"(?is)\s*<.*<COLLADA", "a COLLADA file", _CONVERT),
    (rb"(?i)\s*<(!doctype html|html)", "a web page", "Download the raw file, not the page that shows it."),
    (rb"(?ms)(?!\s*[{\[]).*?^(v +[-+.\d]|mtllib )", "a Wavefront OBJ file", _CONVERT),
]


def unpack(data: bytes) -> tuple[dict[str, Any], memoryview | None]:
    """The JSON object of a glTF 2.0 file, and its binary chunk if it has one."""
    if not data:
        raise LoadError("", "the file is empty", _DOWNLOAD)
    binary = None
    if b"glTF".startswith(data[:4]):
        data, binary = _split_glb(data)
    root = _parse_json(data)
    _check_version(root)
    return root, binary


def refuse_lfs_pointer(data: bytes, place: str = "", subject: str = "the file") -> None:
    if data.startswith(b"version https://git-lfs"):
        cause = f"{subject} is a Git LFS pointer, not the data itself"
        raise LoadError(place, cause, "Run `git lfs pull`, or download the raw file.")


def refuse_other_formats(start: bytes) -> None:
    if b"glTF".startswith(start[:4]):
        return
    refuse_lfs_pointer(start)
    start = start.removeprefix(b"\xef\xbb\xbf")
    for pattern, name, fix in _OTHER_FORMATS:
        if re.match(pattern, start):
            raise LoadError("", f"this is {name}, not glTF", fix)
    if not start.lstrip(b"\xff\xfe\0 \t\r\n").startswith(b"{") and start.strip():
        raise LoadError("", "this is not a glTF file: it starts with neither JSON nor a GLB header", _CONVERT)


def _split_glb(data: bytes) -> tuple[bytes, memoryview | None]:
    if len(data) < _HEADER.size + _CHUNK.size:
        raise LoadError("GLB header", f"the file is truncated after {len(data)} bytes", _DOWNLOAD)
    _, version, length = _HEADER.unpack_from(data)
    if version != 2:
        raise LoadError("GLB header", f"this is glTF {version}.0, and only 2.0 is supported", _CONVERT)
    if length > len(data):
        cause = f"the file is truncated: it has {len(data):,} of {length:,} bytes"
        raise LoadError("GLB header", cause, _DOWNLOAD)
    text, end = _chunk(data, _HEADER.size, b"JSON")
    if text is None:
        raise LoadError("GLB header", "the first chunk is not JSON")
    # A binary chunk can only be the second; any later ones belong to extensions.
    binary = _chunk(data, end, b"BIN\0")[0] if end + _CHUNK.size <= len(data) else None
    return bytes(text).rstrip(b"\0"), binary


def _chunk(data: bytes, offset: int, wanted: bytes) -> tuple[memoryview | None, int]:
    length, kind = _CHUNK.unpack_from(data, offset)
    start = offset + _CHUNK.size
    if kind != wanted:
        return None, start
    if start + length > len(data):
        cause = f"it is truncated: it has {len(data) - start:,} of {length:,} bytes"
        raise LoadError(f"GLB chunk at byte {offset}", cause, _DOWNLOAD)
    return memoryview(data)[start : start + length], start + length


def _parse_json(data: bytes) -> dict[str, Any]:
    # Parsed, each takes up to a hundred times its size in the file. Counting those in strings too does no harm.
    limits.check("", "objects and lists in the JSON", data.count(b"{") + data.count(b"["), limits.JSON_CONTAINERS)
    limits.check("", "values in the JSON", data.count(b","), limits.JSON_VALUES)
    try:
        root = json.loads(data, strict=False)
    except UnicodeDecodeError as error:
        cause = f"the JSON is not valid {error.encoding.upper()} text"
        raise LoadError(f"byte {error.start:,} of the JSON", cause, "Save it as UTF-8, or export it again.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        text = error.doc.rstrip()
        if not text.endswith("}") or error.pos >= len(text):
            raise LoadError(place, "the JSON is truncated", _DOWNLOAD) from None
        cause = f"the JSON is not valid ({error.msg})"
        raise LoadError(place, cause, "Mend it there, or export the model again.") from None
    except (RecursionError, ValueError):
        raise LoadError("", "the JSON is nested too deeply or holds an enormous number") from None
    if not isinstance(root, dict):
        raise LoadError("", "the JSON is not an object, so this is not a glTF file", _CONVERT)
    return root


def _check_version(root: dict[str, Any]) -> None:
    asset = root.get("asset")
    version = asset.get("version") if isinstance(asset, dict) else None
    if version is None:
        # 1.0 keyed its objects by name, and could leave the version out.
        if any(isinstance(root.get(key), dict) for key in ("meshes", "nodes", "buffers")):
            raise LoadError("asset.version", "this is glTF 1.0, and only 2.0 is supported", _CONVERT)
        raise LoadError("asset.version", "it is missing, so this JSON is not a glTF file", _CONVERT)
    if not isinstance(version, str | int | float) or str(version).split(".")[0] != "2":
        shown = quoted(version).strip("'")
        raise LoadError("asset.version", f"this is glTF {shown}, and only 2.0 is supported", _CONVERT)
    minimum = root["asset"].get("minVersion")
    if minimum not in (None, "2.0", "2", 2):
        raise LoadError("asset.minVersion", f"it needs {quoted(minimum)}, and only 2.0 is supported", _CONVERT)
