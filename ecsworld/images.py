"""Colour conversion, and reading and writing pictures. Every image that the game reads comes through `open_image`."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageFile,
    JpegImagePlugin,
    PngImagePlugin,
    UnidentifiedImageError,
    WebPImagePlugin,
)

from ecsworld.errors import BadValueError, EcsworldError
from ecsworld.files.storing import unused_path

Pixels: TypeAlias = NDArray[np.uint8]
"""(height, width, 4): RGBA with straight alpha, top row first."""

LONGEST_SIDE = 16_384
MAX_FILE_BYTES = 512 << 20
_STRIP_PIXELS = 1 << 17
# `Image.open` is kept for the rest: it tries dozens of formats, and refuses a huge image without giving its size.
_COMMON_FORMATS: dict[bytes, Callable[[IO[bytes]], ImageFile.ImageFile]] = {
    rb"\x89PNG": PngImagePlugin.PngImageFile,
    rb"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
    rb"(?s)RIFF....WEBP": WebPImagePlugin.WebPImageFile,
    rb"GIF8": GifImagePlugin.GifImageFile,
    rb"BM": BmpImagePlugin.BmpImageFile,
}
_GREY_BITS = {"L;2": 2, "L;4": 4, "L": 8}
"""By Pillow's name for how a PNG's pixels are stored."""


class ImageError(BadValueError):
    """Its message is only the cause, for a caller to say which image it was."""


class NotAnImageError(ImageError):
    pass


class ImageTooLargeError(ImageError):
    pass


@dataclass(frozen=True, slots=True)
class SizeLimit:
    """A limit on the number of pixels, given as the width and height that an error shows."""

    width: int
    height: int
    subject: str

    def check(self, width: int, height: int) -> None:
        if max(width, height) > LONGEST_SIDE:
            raise ImageTooLargeError(f"it is {width}x{height}, over the limit of {LONGEST_SIDE} a side")
        if width * height > self.width * self.height:
            allowed = f"{self.width}x{self.height} pixels for {self.subject}"
            raise ImageTooLargeError(f"it is {width}x{height}, over the limit of {allowed}")


ANY_IMAGE = SizeLimit(8192, 8192, "an image")


@dataclass(frozen=True, slots=True)
class OpenImage:
    """An image whose header has been read, so that its size is known before the memory is taken."""

    width: int
    height: int
    decoder: Callable[[], Pixels]

    def decode(self) -> Pixels:
        """Call it once, on any thread."""
        with _translating_errors():
            return self.decoder()


def to_linear(srgb: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))


def read_rgba(path: Path, limit: SizeLimit = ANY_IMAGE) -> Pixels:
    with image_file(path, limit) as image:
        return image.decode()


@contextmanager
def image_file(path: Path, limit: SizeLimit = ANY_IMAGE) -> Iterator[OpenImage]:
    """Opens an image file. An error with it inside the block is reported with the file's name."""
    try:
        size = path.stat().st_size
        if not path.is_file():  # A pipe or a device may never end.
            raise ImageError("it is not a file")
        if size > MAX_FILE_BYTES:
            raise ImageTooLargeError(f"its {size:,} bytes are over the limit of {MAX_FILE_BYTES >> 20} MiB")
        with path.open("rb") as file:
            yield open_image(file, limit, rare_formats=True)
    except (ImageError, OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        fix = " Scale it down." if isinstance(error, ImageTooLargeError) else ""
        raise BadValueError(f"Cannot read the image {path}: {cause}.{fix}") from error


def open_image(file: IO[bytes], limit: SizeLimit = ANY_IMAGE, rare_formats: bool = False) -> OpenImage:
    """Detects the format from the bytes, because a file's declared type and suffix are often wrong."""
    # Pillow warns about damaged EXIF data and animations, which are not used, and sizes that we check ourselves.
    # catch_warnings would not do: it is not safe among threads.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.\w+ImagePlugin")
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    head = file.read(30)
    file.seek(0)
    reader = next((reader for signature, reader in _COMMON_FORMATS.items() if re.match(signature, head)), None)
    if reader is None and not rare_formats:
        raise NotAnImageError("it is not a PNG, JPEG or WebP")
    if reader is WebPImagePlugin.WebPImageFile:
        limit.check(*_webp_size(head))
    with _translating_errors():
        image = (reader or Image.open)(file)
    limit.check(*image.size)
    return OpenImage(*image.size, lambda: _decode(image, file))


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise NotAnImageError("it is not a PNG or other picture") from None
    except Image.DecompressionBombError:
        raise ImageTooLargeError(f"it is over the limit of {ANY_IMAGE.width}x{ANY_IMAGE.height} pixels") from None
    except MemoryError:
        raise ImageTooLargeError("there is not enough memory to decode it") from None
    except Exception as error:  # On damaged data the decoders raise almost any type.
        raise ImageError(f"it cannot be decoded ({error})") from None


def _webp_size(head: bytes) -> tuple[int, int]:
    """Pillow takes the memory for a WebP as soon as it opens one."""
    if head[12:16] == b"VP8X":
        return int.from_bytes(head[24:27], "little") + 1, int.from_bytes(head[27:30], "little") + 1
    if head[12:16] == b"VP8L":
        bits = int.from_bytes(head[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return int.from_bytes(head[26:28], "little") & 0x3FFF, int.from_bytes(head[28:30], "little") & 0x3FFF


def _decode(image: ImageFile.ImageFile, file: IO[bytes]) -> Pixels:
    """Pillow compares a PNG's transparent colour with pixels that it has already scaled to 8 bits."""
    stored = str(image.tile[0].args) if image.format == "PNG" and "transparency" in image.info else ""
    if bits := _GREY_BITS.get(stored):
        white = (1 << bits) - 1
        image.info["transparency"] = (image.info["transparency"] & white) * (255 // white)
    elif stored == "RGB;16B":
        key = image.info["transparency"]
        file.seek(0)
        # Read as little-endian, the file gives its low bytes. A pixel is clear if both of its bytes match.
        low = PngImagePlugin.PngImageFile(io.BytesIO(file.read()))
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        low.info["transparency"] = tuple(part & 255 for part in key)
        image.info["transparency"] = tuple(part >> 8 for part in key)
        alpha = _to_rgba(low)[..., 3].copy()
        pixels = _to_rgba(image)
        pixels[..., 3] |= alpha
        return pixels
    return _to_rgba(image)


def _to_rgba(image: Image.Image) -> Pixels:
    """Converts in strips: Pillow copies the pixels several times on the way, and a strip stays in cache."""
    image.load()
    width, height = image.size
    pixels = np.empty((height, width, 4), np.uint8)
    rows = max(_STRIP_PIXELS // width, 1)
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        wide = strip.mode.startswith("I")
        pixels[top : top + rows] = _from_16_bit_grey(strip) if wide else np.asarray(strip.convert("RGBA"))
    # Frees Pillow's copy now, since the caller may hold the OpenImage while it decodes others.
    image.close()
    return pixels


def _from_16_bit_grey(image: Image.Image) -> Pixels:
    """Pillow would clip 16-bit grey at 255 instead of scaling it."""
    grey = np.asarray(image)
    pixels = np.full((*grey.shape, 4), 255, np.uint8)
    pixels[..., :3] = (grey >> 8)[..., None]
    if "transparency" in image.info:
        pixels[grey == image.info["transparency"], 3] = 0
    return pixels


def write_png(pixels: NDArray[np.uint8], path: Path) -> None:
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "PNG", compress_level=3)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())
    except OSError as error:
        raise EcsworldError(f"Cannot write the picture {path}: {error.strerror or error}.") from error


def unused_picture_path(folder: Path) -> Path:
    return unused_path(folder / f"ecsworld-{datetime.now():%Y-%m-%d-%H%M%S}.png")


LINEAR_BYTES = to_linear(np.arange(256) / 255).astype(np.float32)
"""The linear value of each sRGB byte."""
