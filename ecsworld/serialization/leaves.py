"""Encodes and decodes the values that hold no others: bytes, arrays, paths, dates and so on."""

import base64
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from random import Random
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
from pydantic_core import to_jsonable_python

from ecsworld.serialization.validation import convert
from ecsworld.serialization.value_types import Fields

_ARRAY_KINDS = "biufcSU"
"""numpy's codes for numbers and text. An array of objects holds pointers."""
_TEXT_TYPES = {kind.__name__: kind for kind in (date, datetime, time, timedelta, Decimal, UUID)}
_PURE_PATHS = {kind.__name__: kind for kind in (PurePosixPath, PureWindowsPath)}


def encode_leaf(value: Any) -> Fields:
    kind = type(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in _ARRAY_KINDS:
        return {"$array": _base64(value.tobytes()), "dtype": value.dtype.str, "shape": list(value.shape)}
    if isinstance(value, bytes | bytearray):
        return {"$bytes" if isinstance(value, bytes) else "$bytearray": _base64(value)}
    if isinstance(value, PurePath):
        return {"$path": value.as_posix(), **({} if isinstance(value, Path) else {"class": kind.__name__})}
    if kind is Random:
        version, state, gauss = value.getstate()
        return {"$random": [version, list(state), gauss]}
    if kind in _TEXT_TYPES.values():
        zone = getattr(getattr(value, "tzinfo", None), "key", None)
        return {"$text": to_jsonable_python(value), "class": kind.__name__, **({"zone": zone} if zone else {})}
    raise TypeError(f"a save cannot hold a {kind.__name__}")


def decode_leaf(tag: str, saved: Fields, hint: Any) -> Any:
    body = saved[f"${tag}"]
    match tag:
        case "int":
            return int(body, 16)
        case "array" if np.dtype(saved["dtype"]).kind in _ARRAY_KINDS:
            return np.frombuffer(base64.b64decode(body), saved["dtype"]).reshape(saved["shape"]).copy()
        case "bytes":
            return base64.b64decode(body)
        case "bytearray":
            return bytearray(base64.b64decode(body))
        case "path":
            return _PURE_PATHS.get(saved.get("class", ""), Path)(body)
        case "random":
            (generator := Random()).setstate((body[0], tuple(body[1]), body[2]))
            return generator
        case "text":
            value = convert(_TEXT_TYPES.get(saved.get("class", ""), hint), body)
            return value.replace(tzinfo=ZoneInfo(saved["zone"])) if "zone" in saved else value
    raise ValueError(f"${tag} is not known.")


def _base64(data: bytes | bytearray) -> str:
    return base64.b64encode(data).decode()
