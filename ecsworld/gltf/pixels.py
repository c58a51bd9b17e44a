"""Encoded images to RGBA bytes, in two steps so that the size is known before the memory is taken."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import BmpImagePlugin, GifImagePlugin, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from ecsworld.gltf.decoders import open_ktx2
from ecsworld.gltf.errors import Fault

Pixels: TypeAlias = NDArray[np.uint8]

_KTX2 = b"\xabKTX 20\xbb"
_STRIP_PIXELS = 1 << 17
_SAVE_AGAIN = "Save it again as PNG or JPEG."
# Not `Image.open`: it tries dozens of formats, and its size limit is a setting of the whole process.
_READERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    rb"\x89PNG": PngImagePlugin.PngImageFile,
    rb"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
    rb"(?s)RIFF....WEBP": WebPImagePlugin.WebPImageFile,
    rb"GIF8": GifImagePlugin.GifImageFile,
    rb"BM": BmpImagePlugin.BmpImageFile,
}


@dataclass(frozen=True)
class OpenImage:
    """An image whose header has been read."""

    place: str
    width: int
    height: int
    decoder: Callable[[], Pixels]

    def decode(self) -> Pixels | Fault:
        """The pixels, or why there are none. Safe to call on any one thread."""
        try:
            return self.decoder()
        except Exception as error:
            return _damaged(self.place, error)


def open_image(data: bytes, place: str) -> OpenImage:
    """Goes by the bytes, because a file's declared type and suffix are often wrong."""
    # Pillow remarks on damaged EXIF data and animations, which are not used, and on sizes that our limits allow.
    # catch_warnings would not do: it is not safe among threads.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.\w+ImagePlugin")
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    try:
        if data.startswith(_KTX2):
            texture = open_ktx2(data, place)
            return OpenImage(place, texture.width, texture.height, lambda: np.array(texture.transcode("rgba8").data))
        for signature, reader in _READERS.items():
            if re.match(signature, data):
                image = reader(io.BytesIO(data))
                return OpenImage(place, image.width, image.height, lambda: _to_rgba(image))  # noqa: B023
    except Fault:
        raise
    except Exception as error:  # on damaged data the decoders raise almost any type
        raise _damaged(place, error) from None
    raise Fault(place, "the image is not PNG, JPEG, WebP or KTX2", _SAVE_AGAIN)


def _damaged(place: str, error: Exception) -> Fault:
    return Fault(place, f"the image cannot be decoded ({error})", _SAVE_AGAIN)


def _to_rgba(image: Image.Image) -> Pixels:
    """Converts in strips: Pillow copies the pixels several times on the way, and a strip stays in cache."""
    with image:
        image.load()
        width, height = image.size
        pixels = np.empty((height, width, 4), np.uint8)
        rows = max(_STRIP_PIXELS // width, 1)
        for top in range(0, height, rows):
            strip = image.crop((0, top, width, min(top + rows, height)))
            wide = strip.mode.startswith("I")
            pixels[top : top + rows] = _wide_grey(strip) if wide else np.asarray(strip.convert("RGBA"))
        return pixels


def _wide_grey(image: Image.Image) -> Pixels:
    """Pillow would clip 16-bit grey at 255 instead of scaling it."""
    grey = np.asarray(image)
    pixels = np.full((*grey.shape, 4), 255, np.uint8)
    pixels[..., :3] = (grey >> 8)[..., None]
    if "transparency" in image.info:
        pixels[grey == image.info["transparency"], 3] = 0
    return pixels
