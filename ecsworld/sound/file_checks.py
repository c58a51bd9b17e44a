"""Says what is wrong with a sound file, from its two ends. The decoder would play most such files without a word."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from ecsworld.errors import BadValueError
from ecsworld.sound.decoder import SoundDecoder

_HEADER_SIZES = 1 << 16, 16 << 20
"""Bytes. The first is enough, unless cover art or long tags come before the samples."""
_OGG_PAGE_HEADER, _LONGEST_OGG_PAGE = 27, 65_307
_UNKNOWN_SIZE = 0x7FFF_0000
"""A WAV that was written to a pipe claims at least this many bytes."""
_ENOUGH = 0.99
"""The share of its stated length that a file must have. Some encoders count a little too much."""


def check_sound_file(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(64)
        if head.startswith(b"OggS") and head[28:36] == b"OpusHead":
            raise BadValueError(f"{path} holds Opus, which cannot be played. Save it as Ogg Vorbis.")
        if head.startswith(b"OggS") and head[28:35] == b"\x01vorbis" and head[39:40] == b"\x06":
            # miniaudio turns its coupled channels into noise.
            raise BadValueError(f"{path} is Ogg Vorbis in 5.1, which cannot be played. Save it in stereo, or as FLAC.")
        if not _has_audio_header(file):
            raise BadValueError(f"{path} is not a WAV file, nor Ogg Vorbis, MP3 or FLAC, or it is damaged.")
        if _is_cut_short(path, file, head):
            raise BadValueError(f"{path} is cut short: its end is missing. Copy or save it again.")


def _has_audio_header(file: BinaryIO) -> bool:
    """Only the start is offered, or the decoder would search the whole of a huge file for an MP3 frame."""
    import miniaudio

    data = b""
    file.seek(0)
    for more in _HEADER_SIZES:
        data += file.read(more)
        with suppress(miniaudio.DecodeError):
            miniaudio.stream_memory(data).close()
            return True
    return False


def _is_cut_short(path: Path, file: BinaryIO, head: bytes) -> bool:
    size = os.fstat(file.fileno()).st_size
    if head.startswith(b"RIFF"):
        return size < (stated := int.from_bytes(head[4:8], "little")) * _ENOUGH and stated < _UNKNOWN_SIZE
    if head.startswith(b"OggS"):
        file.seek(max(size - _LONGEST_OGG_PAGE, 0))
        return _last_ogg_page_is_cut(file.read())
    if head.startswith(b"fLaC"):
        frames = int.from_bytes(head[21:26]) % 2**36
        with closing(SoundDecoder(path)) as decoder:
            return frames > 0 and not (decoder.seek(int(frames * _ENOUGH)) and len(decoder.read(1)))
    return size < _stated_mp3_size(file, head) * _ENOUGH


def _last_ogg_page_is_cut(tail: bytes) -> bool:
    """A page's header ends with a count of segments, and each segment's length follows."""
    if (start := tail.rfind(b"OggS\0")) < 0:
        return False
    lengths = start + _OGG_PAGE_HEADER
    body = lengths + int.from_bytes(tail[lengths - 1 : lengths])
    return len(tail) < body + sum(tail[lengths:body])


def _stated_mp3_size(file: BinaryIO, head: bytes) -> int:
    """From the Xing or Info tag in the first frame, which follows any ID3 tag. 0 if there is none."""
    start = 10 + sum(byte << 7 * n for n, byte in enumerate(head[9:5:-1])) if head.startswith(b"ID3") else 0
    file.seek(start)
    frame = file.read(56)
    tag = max(frame.find(b"Xing"), frame.find(b"Info"))
    has_frames_and_bytes = tag >= 0 and int.from_bytes(frame[tag + 4 : tag + 8]) & 3 == 3
    return start + int.from_bytes(frame[tag + 12 : tag + 16]) if has_frames_and_bytes else 0
