"""Inflates gzip and zlib data, up to a limit."""

import zlib
from collections.abc import Iterator

from ecsworld.voxel.structures.formats.limits import Allowance, FormatError, cut_short, damaged
from ecsworld.voxel.structures.formats.slices import part
from ecsworld.voxel.structures.structure import Progress

GZIP = b"\x1f\x8b"
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_READ = 1 << 10
"""Bytes inflated at once. Deflate gives at most 1,032 for each."""
_KEPT = 16 << 20
"""Data that inflates to more is measured first, so that a refusal takes no memory."""
_MAX_MEMBERS = 100_000


def inflated(data: bytes | memoryview, limit: int, progress: Progress) -> bytearray:
    result, size = bytearray(), 0
    for piece in pieces(data, part(progress, 0, 0.5)):
        size += len(piece)
        if size > limit:
            raise FormatError(f"It inflates to too much: {limit:,} bytes is the most.")
        if size <= _KEPT:
            result += piece
    if size > _KEPT:
        result, at = bytearray(size), 0
        for piece in pieces(data, part(progress, 0.5, 1)):
            result[at : at + len(piece)] = piece
            at += len(piece)
    return result


def pieces(data: bytes | memoryview, progress: Progress) -> Iterator[bytes]:
    """What the data inflates to. Anything after its end is ignored, unless it is a further gzip member."""
    members = Allowance("gzip members", _MAX_MEMBERS)
    stream, at = zlib.decompressobj(_GZIP_OR_ZLIB), 0
    while packed := data[at : at + _READ]:
        try:
            yield stream.decompress(packed)
        except zlib.error:
            raise damaged("its compressed data cannot be inflated") from None
        at += len(packed) - len(stream.unused_data)
        progress(at / len(data))
        if stream.eof:
            if data[at : at + len(GZIP)] != GZIP:
                return
            members.spend(1)
            stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    raise cut_short()
