"""Choosing and decoding the image of each texture in use. One that fails is only a warning."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pygltflib as gltf

from ecsworld.gltf import extensions
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.decoders import MissingDecoder, open_ktx2
from ecsworld.gltf.errors import LoadError, quoted
from ecsworld.gltf.model import GltfImage
from ecsworld.images import ANY_IMAGE, ImageError, ImageTooLargeError, NotAnImageError, OpenImage, Pixels, open_image

_MAX_THREADS = 4
_PIXELS_WORTH_THREADS = 512 * 512
_MAX_PIXELS_AT_ONCE = 4 * 4096 * 4096
"""Each image takes twice its memory while it is decoded."""
_KTX2 = b"\xabKTX 20\xbb"
_SAVE_AGAIN = "Save it again as PNG or JPEG."
_FREE_PIXELS = 8 * 4096 * 4096
_PIXELS_PER_BYTE = 64
"""A detailed JPEG or WebP holds 5 to 30 pixels in a byte, and a blank PNG up to 8,000."""


@dataclass
class _PixelBudget:
    """Refuses a few small files that would decode to gigabytes, and lets a model that really is large through."""

    pixels: int = 0
    file_bytes: int = 0

    def check(self) -> None:
        if self.pixels > (most := _FREE_PIXELS + _PIXELS_PER_BYTE * self.file_bytes):
            cause = f"{self.pixels:,} pixels is over the limit of {most:,} for {self.file_bytes:,} bytes of images"
            raise LoadError("images", cause, "Scale down the textures that have little detail.")


def read_images(context: LoadContext, textures: list[int]) -> tuple[list[GltfImage], dict[int, int]]:
    """The images, and the image index of each texture that has one."""
    choices = {texture: _choices(context.document.textures[texture]) for texture in textures}
    for texture in textures:
        if not choices[texture]:
            context.warn(f"textures[{texture}]", "The texture has no image, so it is left out.")

    # Each round tries every texture's best remaining choice, so a fallback is decoded only if needed.
    results: dict[int, Pixels | LoadError] = {}
    budget = _PixelBudget()
    while wanted := [rest[0] for rest in choices.values() if rest and rest[0] not in results]:
        results |= _decode(context, list(dict.fromkeys(wanted)), budget)
        for rest in choices.values():
            while rest and isinstance(results.get(rest[0]), LoadError):
                rest.pop(0)

    images: list[GltfImage] = []
    position: dict[int, int] = {}
    for index, result in results.items():
        if not isinstance(result, LoadError):
            position[index] = len(images)
            images.append(GltfImage(_name(context.document.images[index]), result))
        elif isinstance(result, MissingDecoder) and extensions.BASISU in context.document.extensionsRequired:
            raise result
        else:
            context.warn(f"images[{index}]", f"It is left out: {result.cause}. {result.fix}")
    return images, {texture: position[rest[0]] for texture, rest in choices.items() if rest}


def _choices(texture: gltf.Texture) -> list[int]:
    better = [texture.extensions.get(name, {}).get("source") for name in (extensions.WEBP, extensions.BASISU)]
    return [index for index in (*better, texture.source) if index is not None]


def _name(image: gltf.Image) -> str:
    is_file = image.uri and image.uri[:5].lower() != "data:"
    return str(image.name or (image.uri if is_file else ""))


def _decode(context: LoadContext, indices: list[int], budget: _PixelBudget) -> dict[int, Pixels | LoadError]:
    """Every header is checked before any image is decoded."""
    headers = {index: _open(context, index, budget) for index in indices}
    budget.check()
    opened = {index: header for index, header in headers.items() if isinstance(header, OpenImage)}

    def decode(index: int) -> Pixels | LoadError:
        try:
            return opened[index].decode()
        except ImageError as error:
            return _image_error(context, index, error)

    sizes = [item.width * item.height for item in opened.values()]
    threads = min(len(opened), os.cpu_count() or 1, _MAX_THREADS, _MAX_PIXELS_AT_ONCE // max([1, *sizes]))
    if threads > 1 and sum(sizes) > _PIXELS_WORTH_THREADS:
        with ThreadPoolExecutor(threads, "gltf-image") as pool:  # the decoders release the GIL
            pixels = list(pool.map(decode, opened))
    else:
        pixels = list(map(decode, opened))
    failed = {index: header for index, header in headers.items() if isinstance(header, LoadError)}
    return dict(zip(opened, pixels, strict=True)) | failed


def _open(context: LoadContext, index: int, budget: _PixelBudget) -> OpenImage | LoadError:
    """Returns an error that only leaves the image out, and raises one that refuses the model."""
    image, place = context.document.images[index], f"images[{index}]"
    data = None if image.bufferView is None else bytes(context.view(image.bufferView))
    try:
        if data is None and not image.uri:
            raise LoadError(place, "the image has neither a uri nor a bufferView")
        data = context.read_uri(image.uri, place) if data is None else data
        opened = _open_ktx2(data, place) if data.startswith(_KTX2) else open_image(io.BytesIO(data))
    except LoadError as error:
        return error
    except ImageError as error:
        return _image_error(context, index, error)
    context.spend(place, len(data) + opened.width * opened.height * 4)
    budget.pixels += opened.width * opened.height
    budget.file_bytes += len(data)
    return opened


def _open_ktx2(data: bytes, place: str) -> OpenImage:
    try:
        texture = open_ktx2(data, place)
    except LoadError:
        raise
    except Exception as error:  # on damaged data the decoder raises almost any type
        raise ImageError(f"it cannot be decoded ({error})") from None
    ANY_IMAGE.check(texture.width, texture.height)
    return OpenImage(texture.width, texture.height, lambda: np.array(texture.transcode("rgba8").data))


def _image_error(context: LoadContext, index: int, error: ImageError) -> LoadError:
    """An image that is too large refuses the model. Any other is only left out."""
    place, name = f"images[{index}]", _name(context.document.images[index])
    if isinstance(error, ImageTooLargeError):
        cause = f"{quoted(name) if name else 'the image'} is too large: {error}"
        raise LoadError(place, cause, "Scale it down.") from None
    cause = "it is not PNG, JPEG, WebP or KTX2" if isinstance(error, NotAnImageError) else str(error)
    return LoadError(place, cause, _SAVE_AGAIN)
