"""Choosing and decoding the image of each texture in use. One that fails is only a warning."""

import os
from concurrent.futures import ThreadPoolExecutor

import pygltflib as gltf

from ecsworld.gltf import extensions, limits
from ecsworld.gltf.decoders import MissingDecoder
from ecsworld.gltf.errors import Fault, quoted
from ecsworld.gltf.model import Image
from ecsworld.gltf.pixels import OpenImage, Pixels, open_image
from ecsworld.gltf.source import Source

_MOST_THREADS = 4
_PIXELS_WORTH_THREADS = 512 * 512


def read_images(source: Source, textures: list[int]) -> tuple[list[Image], dict[int, int]]:
    """The images, and the place among them of each texture that has one."""
    choices = {texture: _choices(source.document.textures[texture]) for texture in textures}
    for texture in textures:
        if not choices[texture]:
            source.warn(f"textures[{texture}]", "The texture has no image, so it is left out.")

    # Each round tries every texture's best remaining choice, so a fallback is decoded only if needed.
    results: dict[int, Pixels | Fault] = {}
    while wanted := [rest[0] for rest in choices.values() if rest and rest[0] not in results]:
        results |= _decode(source, list(dict.fromkeys(wanted)))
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


def _decode(source: Source, indices: list[int]) -> dict[int, Pixels | Fault]:
    headers = {index: _open(source, index) for index in indices}
    failed = {index: header for index, header in headers.items() if isinstance(header, Fault)}
    opened = {index: header for index, header in headers.items() if isinstance(header, OpenImage)}
    threads = min(len(opened), os.cpu_count() or 1, _MOST_THREADS)
    if threads > 1 and sum(item.width * item.height for item in opened.values()) > _PIXELS_WORTH_THREADS:
        with ThreadPoolExecutor(threads, "gltf-image") as pool:  # the decoders release the GIL
            pixels = list(pool.map(OpenImage.decode, opened.values()))
    else:
        pixels = [item.decode() for item in opened.values()]
    return {**dict(zip(opened, pixels, strict=True)), **failed}


def _open(source: Source, index: int) -> OpenImage | Fault:
    """Returns the faults that cost only the image; raises those that refuse the model."""
    image, place = source.document.images[index], f"images[{index}]"
    data = None if image.bufferView is None else bytes(source.view(image.bufferView))
    try:
        if data is None and not image.uri:
            raise Fault(place, "the image has neither a uri nor a bufferView")
        data = source.read_uri(image.uri, place) if data is None else data
        opened = open_image(data, place)
    except Fault as fault:
        return fault
    if max(opened.width, opened.height) > limits.IMAGE_SIDE:
        subject = quoted(_name(image)) if _name(image) else "the image"
        cause = f"{subject} is {opened.width}x{opened.height}, over the limit of {limits.IMAGE_SIDE} a side"
        raise Fault(place, cause, "Scale it down.")
    source.budget.spend(place, len(data) + opened.width * opened.height * 4)
    return opened
