"""The state of one load: the document, its warnings, and the bytes behind its URIs, buffers and views."""

import binascii
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import pygltflib as gltf

from ecsworld.gltf import extensions, limits
from ecsworld.gltf.container import refuse_lfs_pointer
from ecsworld.gltf.decoders import MissingDecoder, decode_meshopt
from ecsworld.gltf.errors import LoadError, Warnings, quoted
from ecsworld.gltf.files import find_file, read_file

_NETWORK = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+://|[/\\]{2}", re.IGNORECASE)
_ABSOLUTE = re.compile(r"file:|[a-z]:|[/\\]", re.IGNORECASE)


class LoadContext:
    """Reads each resource on first use, so that a missing one matters only if the scene needs it."""

    def __init__(
        self, document: gltf.GLTF2, binary: memoryview | None, files: list[Path], warnings: Warnings, unused: Warnings
    ) -> None:
        """`files` starts with the model's path; every file looked for is added to it."""
        self.document = document
        self.warn = warnings.add
        self.unused = unused.add
        self._spent = 0
        self._binary = binary
        self._files = files
        self._folder = files[0].parent
        self._buffers: dict[int, memoryview] = {}
        self._unpacked: dict[int, memoryview] = {}

    def spend(self, place: str, size: int) -> None:
        """Counts bytes towards the limit on one model's memory, since a small file can declare huge arrays."""
        self._spent += size
        limits.check(place, "bytes of decoded data", self._spent, limits.DECODED_BYTES)

    def read_uri(self, uri: str, place: str) -> bytes:
        if uri[:5].lower() == "data:":
            return _decode_data_uri(uri, place)
        data = read_file(self._locate(uri, place), place, quoted(uri))
        refuse_lfs_pointer(data, place, quoted(uri))
        return data

    def view(self, index: int) -> memoryview:
        view, place = self.document.bufferViews[index], f"bufferViews[{index}]"
        if not view.extensions:
            return self._slice(view.buffer, view.byteOffset, view.byteLength, place)
        if index not in self._unpacked:
            self._unpacked[index] = self._unpack(view, place)
        return self._unpacked[index]

    def _locate(self, uri: str, place: str) -> Path:
        if _NETWORK.match(unquote(uri)):
            cause = f"{quoted(uri)} is on a network, and nothing is ever fetched"
            raise LoadError(place, cause, "Save it beside the model and refer to it by name.")
        # Some exporters do not escape names, so "50%25.png" may be the name on disk.
        names = list(dict.fromkeys([unquote(uri), uri]))
        if _ABSOLUTE.match(names[0]):
            self.warn(place, "An absolute path is not followed: the file is looked for beside the model.")
            names = [re.split(r"[/\\:]", names[0])[-1]]
        for name in names:
            if found := find_file(self._folder, name):
                self._files.append(found)
                if found != self._folder / name:
                    self.warn(place, f"{quoted(name)} is spelled differently on disk; it was found anyway.")
                return found
        if "\0" not in names[0] and names[0].isprintable():  # a watcher could not look at any other
            self._files.append(self._folder / names[0].replace("\\", "/"))
        cause = f"{quoted(names[0])} is missing, or is not a regular file"
        raise LoadError(place, cause, "Copy it to that path, relative to the model.")

    def _unpack(self, view: gltf.BufferView, place: str) -> memoryview:
        for name in extensions.MESHOPT:
            if packed := view.extensions.get(name):
                data = self._slice(packed["buffer"], packed.get("byteOffset", 0), packed["byteLength"], place)
                limits.check(place, "elements", packed["count"], limits.ELEMENTS)
                self.spend(place, packed["count"] * packed["byteStride"])
                try:
                    return decode_meshopt(data, packed, place)
                except MissingDecoder:
                    if self.document.buffers[view.buffer].uri is None:  # no uncompressed copy
                        raise
        return self._slice(view.buffer, view.byteOffset, view.byteLength, place)

    def _slice(self, index: int, offset: int, length: int, place: str) -> memoryview:
        if index not in self._buffers:
            self._buffers[index] = self._read_buffer(index)
        data = self._buffers[index]
        if offset + length > len(data):
            cause = f"bytes {offset:,} to {offset + length:,} are out of range of buffers[{index}]"
            raise LoadError(place, f"{cause}, which has {len(data):,}")
        return data[offset : offset + length]

    def _read_buffer(self, index: int) -> memoryview:
        buffer, place = self.document.buffers[index], f"buffers[{index}]"
        if buffer.uri:
            data = memoryview(self.read_uri(buffer.uri, place))
        elif index == 0 and self._binary is not None:
            data = self._binary
        else:
            raise LoadError(place, "it has no uri, and the file has no binary chunk for it")
        self.spend(place, len(data))
        missing = (buffer.byteLength or 0) - len(data)
        if missing > 3:  # some exporters count padding that they do not write
            name = quoted(buffer.uri) if buffer.uri and not buffer.uri.startswith("data:") else "the data"
            raise LoadError(place, f"{name} is truncated: it has {len(data):,} of {buffer.byteLength:,} bytes")
        return data


def _decode_data_uri(uri: str, place: str) -> bytes:
    header, comma, payload = uri.partition(",")
    try:
        if not comma:
            raise ValueError("it has no comma")
        data = unquote_to_bytes(payload)
        if not header.lower().endswith(";base64"):
            return data
        # The URL-safe alphabet and missing padding both occur.
        return binascii.a2b_base64(data.translate(bytes.maketrans(b"-_", b"+/")) + b"==")
    except ValueError as error:
        raise LoadError(place, f"the data URI is damaged ({error})") from None
