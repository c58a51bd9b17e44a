"""Colour conversion, and reading and writing pictures."""

import io
import itertools
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from ecsworld.errors import BadValueError, EcsworldError


def to_linear(srgb: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))


def read_rgba(path: Path) -> NDArray[np.uint8]:
    try:
        with Image.open(path) as image:
            # Pillow would clip 16-bit grey rather than scale it.
            shallow = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
            return np.asarray(shallow.convert("RGBA"))
    except UnidentifiedImageError:
        raise BadValueError(f"Cannot read the image {path}: it is not a PNG or other picture.") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:  # Pillow's words for damage
        raise BadValueError(f"Cannot read the image {path}: {getattr(error, 'strerror', None) or error}.") from error


def write_png(pixels: NDArray[np.uint8], path: Path) -> None:
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "PNG", compress_level=3)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())
    except OSError as error:
        raise EcsworldError(f"Cannot write the picture {path}: {error.strerror or error}.") from error


def unused_picture_path(folder: Path) -> Path:
    stem = f"ecsworld-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / (f"{stem}-{n}.png" if n > 1 else f"{stem}.png") for n in itertools.count(1))
    return next(path for path in paths if not path.exists())
