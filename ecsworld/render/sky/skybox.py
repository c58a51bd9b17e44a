"""Reads the six faces of a skybox."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from ecsworld.images import Pixels, SizeLimit, image_file

LARGEST_FACE = 4096
"""Pixels. A larger face is reduced to this."""
FACE_LIMIT = SizeLimit(8192, 4096, "a face of a skybox")


def read_skybox(files: Sequence[Path]) -> list[Pixels]:
    """Squares of one size. Every header is checked before any face is decoded."""
    side = min(max(map(_longest_side, files), default=0), LARGEST_FACE)
    faces = {path: _read_face(path, side) for path in dict.fromkeys(files)}
    return [faces[path] for path in files]


def _longest_side(path: Path) -> int:
    with image_file(path, FACE_LIMIT) as image:
        return max(image.width, image.height)


def _read_face(path: Path, side: int) -> Pixels:
    with image_file(path, FACE_LIMIT) as image:
        pixels = image.decode()
    return pixels if pixels.shape[:2] == (side, side) else np.asarray(Image.fromarray(pixels).resize((side, side)))
