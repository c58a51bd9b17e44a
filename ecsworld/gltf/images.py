"""Choosing and decoding the image of each texture in use. One that fails is only a warning."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pygltflib as gltf

from ecsworld.gltf import extensions
from ecsworld.gltf.decoders import MissingDecoder, open_ktx2
from ecsworld.gltf.errors import Fault, quoted
from ecsworld.gltf.model import Image
from ecsworld.gltf.source import GltfSource
from ecsworld.images import ANY_IMAGE, ImageError, ImageTooLargeError, NotAnImageError, OpenImage, Pixels, open_image

_MOST_THREADS = 4
_PIXELS_WORTH_THREADS = 512 * 512
_MOST_PIXELS_AT_ONCE = 4 * 4096 * 4096
"""Each image takes twice its memory while it is decoded."""
_KTX2 = b"\xabKTX 20\xbb"
_SAVE_AGAIN = "Save it again as PNG or JPEG."
_FREE_PIXELS = 8 * 4096 * 4096
_PIXELS_PER_BYTE = 64
"""A detailed JPEG or WebP holds 5 to 30 pixels in a byte, and a blank PNG up to 8,000."""


class _PixelBudget:
    """Refuses a few small files that would decode to gigabytes, and lets a model that really is large through."""

    def __init__(self) -> None:
        self._pixels = self._file_bytes = 0

    def add(self, pixels: int, file_bytes: int) -> None:
        self._pixels += pixels
        self._file_bytes += file_bytes

    def check(self) -> None:
        if self._pixels > (most := _FREE_PIXELS + _PIXELS_PER_BYTE * self._file_bytes):
            cause = f"{self._pixels:,} pixels is over the limit of {most:,} for {self._file_bytes:,} bytes of images"
            raise Fault("images", cause, "Scale down the textures that have little detail.")


def read_images(source: GltfSource, textures: list[int]) -> tuple[list[Image], dict[int, int]]:
    """The images, and the place among them of each texture that has one."""
    choices = {texture: _choices(source.document.textures[texture]) for texture in textures}
    for texture in textures:
        if not choices[texture]:
            source.warn(f"textures[{texture}]", "The texture has no image, so it is left out.")

    # Each round tries every texture's best remaining choice, so a fallback is decoded only if needed.
    results: dict[int, Pixels | Fault] = {}
    budget = _PixelBudget()
    while wanted := [rest[0] for rest in choices.values() if rest and rest[0] not in results]:
        results |= _decode(source, list(dict.fromkeys(wanted)), budget)
        for rest in choices.values():
            while rest and isinstance(results.get(rest[0]), Fault):
                rest.pop(0)

    images: list[Image] = []
    position: dict[int, int] = {}
    for index, result in results.items():
        if not isinstance(result, Fault):
            position[index] = len(images)
            images.append(Image(_name(source.document.images[index]), result))
        elif isinstance(result, MissingDecoder) and extensions.BASISU in source.document.extensionsRequired:
            raise result
        else:
            source.warn(f"images[{index}]", f"It is left out: {result.cause}. {result.fix}")
    return images, {texture: position[rest[0]] for texture, rest in choices.items() if rest}


def _choices(texture: gltf.Texture) -> list[int]:
    better = [texture.extensions.get(name, {}).get("source") for name in (extensions.WEBP, extensions.BASISU)]
    return [index for index in (*better, texture.source) if index is not None]


def _name(image: gltf.Image) -> str:
    return str(image.name or (image.uri if _is_file(image) else ""))


def _is_file(image: gltf.Image) -> bool:
    return bool(image.uri) and image.uri[:5].lower() != "data:"


def _decode(source: GltfSource, indices: list[int], budget: _PixelBudget) -> dict[int, Pixels | Fault]:
    """Every header is checked before any image is decoded."""
    headers = {index: _open(source, index, budget) for index in indices}
    budget.check()
    failed = {index: header for index, header in headers.items() if isinstance(header, Fault)}
    opened = {index: header for index, header in headers.items() if isinstance(header, OpenImage)}

    def decode(index: int) -> Pixels | Fault:
        try:
            return opened[index].decode()
        except ImageError as error:
            return _fault_or_refusal(source, index, error)

    sizes = [item.width * item.height for item in opened.values()]
    threads = min(len(opened), os.cpu_count() or 1, _MOST_THREADS, _MOST_PIXELS_AT_ONCE // max([1, *sizes]))
    if threads > 1 and sum(sizes) > _PIXELS_WORTH_THREADS:
        with ThreadPoolExecutor(threads, "gltf-image") as pool:  # the decoders release the GIL
            pixels = list(pool.map(decode, opened))
    else:
        pixels = list(map(decode, opened))
    return {**dict(zip(opened, pixels, strict=True)), **failed}


def _open(source: GltfSource, index: int, budget: _PixelBudget) -> OpenImage | Fault:
    """Returns the faults that cost only the image; raises those that refuse the model."""
    image, place = source.document.images[index], f"images[{index}]"
    data = None if image.bufferView is None else bytes(source.view(image.bufferView))
    try:
        if data is None and not image.uri:
            raise Fault(place, "the image has neither a uri nor a bufferView")
        data = source.read_uri(image.uri, place) if data is None else data
        opened = _open_ktx2(data, place) if data.startswith(_KTX2) else open_image(io.BytesIO(data))
    except Fault as fault:
        return fault
    except ImageError as error:
        return _fault_or_refusal(source, index, error)
    source.budget.spend(place, len(data) + opened.width * opened.height * 4)
    budget.add(opened.width * opened.height, len(data))
    return opened


def _open_ktx2(data: bytes, place: str) -> OpenImage:
    try:
        texture = open_ktx2(data, place)
    except Fault:
        raise
    except Exception as error:  # on damaged data the decoder raises almost any type
        raise ImageError(f"it cannot be decoded ({error})") from None
    ANY_IMAGE.check(texture.width, texture.height)
    return OpenImage(texture.width, texture.height, lambda: np.array(texture.transcode("rgba8").data))


def _fault_or_refusal(source: GltfSource, index: int, error: ImageError) -> Fault:
    """An image that is too large refuses the model. Any other is only left out."""
    place, name = f"images[{index}]", _name(source.document.images[index])
    if isinstance(error, ImageTooLargeError):
        raise Fault(place, f"{quoted(name) if name else 'the image'} is too large: {error}", "Scale it down.") from None
    cause = "it is not PNG, JPEG, WebP or KTX2" if isinstance(error, NotAnImageError) else str(error)
    return Fault(place, cause, _SAVE_AGAIN)
