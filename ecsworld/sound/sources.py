"""Loads arrays and files as samples: float32, (frames, 1 or 2), at the mixer's rate.

from_array and from_file validate at once, and return a function that does the slow part on the audio thread.
"""

import functools
import math
import mmap
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Array
from ecsworld.sound.built_in import NAMES
from ecsworld.sound.decoder import SoundDecoder
from ecsworld.sound.file_checks import check_sound_file
from ecsworld.sound.synthesis import SAMPLE_RATE

MAX_MINUTES = 20
MAX_BYTES = 512 << 20
_MAX_FRAMES = (MAX_MINUTES * 60 + 1) * SAMPLE_RATE
_RATES = 1000, 768_000
_BATCH = 1 << 16
"""Frames that are converted at a time."""
_MAX_CACHED_SECONDS = 30
"""A longer file is seldom started, and too big to cache."""


def from_array(given: Array, rate: float, pitch: float) -> Callable[[], Array]:
    if given.dtype.kind not in "fiu" or not (given.ndim == 1 or (given.ndim == 2 and given.shape[1] in (1, 2))):
        raise BadValueError(
            f"A sound's array holds numbers, as (frames,) or (frames, 2), not {given.dtype} as {given.shape}."
        )
    _check_length("A sound's array", len(given) / rate, pitch)
    if given.dtype.kind == "f" and not np.isfinite(given).all():
        raise BadValueError("A sound's array must hold finite numbers, from -1 to 1.")
    # A copy, since its owner may change it before it is heard.
    return functools.partial(_normalised, np.array(given if given.ndim == 2 else given[:, None]))


def from_file(written: str | os.PathLike[str], pitch: float) -> Callable[[], Array]:
    path = full_path(written)
    if isinstance(written, str) and not Path(written).suffix and not os.path.exists(path):  # noqa: PTH110
        hint = did_you_mean(written, NAMES) or " Sounds.names lists them."
        raise BadValueError(f"There is no built-in sound called {written!r}.{hint}")
    with _reading(path) as status:
        if status.st_size > MAX_BYTES:
            raise BadValueError(
                f"{path} holds {status.st_size >> 20:,} MiB, and the limit for a sound is {MAX_BYTES >> 20} MiB."
                " Is this the right file?"
            )
        seconds = _duration(path, status.st_mtime_ns, status.st_size)
    _check_length(path, seconds, pitch)
    decode = _decode if 0 < seconds <= _MAX_CACHED_SECONDS else _decode.__wrapped__
    return functools.partial(decode, path, status.st_mtime_ns, status.st_size)


def check_music(path: Path) -> None:
    """It is streamed, so it may be of any length."""
    with _reading(path):
        check_sound_file(path)
    with closing(SoundDecoder(path)) as decoder:
        if not _RATES[0] <= decoder.rate <= _RATES[1]:
            raise BadValueError(f"{path} has {decoder.rate:,} samples a second. Music has 1,000 to 768,000.")
        if not len(decoder.read(1)):
            raise BadValueError(f"{path} is empty.")


def full_path(written: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(written)).absolute()  # noqa: PTH111 (Path's raises on "~name")


@contextmanager
def _reading(path: Path) -> Iterator[os.stat_result]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadValueError(f"{path} is not a file. A sound's file is WAV, Ogg Vorbis, MP3 or FLAC.")
        yield status
    except BadValueError:
        raise
    except (OSError, ValueError) as error:
        raise BadValueError(f"The sound {path} cannot be read: {getattr(error, 'strerror', error)}.") from None


def resampled(samples: Array, speed: float) -> Array:
    """To be played `speed` times as fast."""
    if speed == 1 or len(samples) < 2:
        return samples
    result = np.empty((min(math.ceil((len(samples) - 1) / speed), _MAX_FRAMES), samples.shape[1]), np.float32)
    for start in range(0, len(result), _BATCH):
        places = np.arange(start, min(start + _BATCH, len(result))) * speed
        before = np.minimum(places.astype(np.int64), len(samples) - 2)
        share = (places - before)[:, None]
        result[start : start + _BATCH] = samples[before] * (1 - share) + samples[before + 1] * share
    return result


def _normalised(samples: Array) -> Array:
    """Integer samples span their type's range, as in a WAV file."""
    values = samples.astype(np.float64)
    if samples.dtype.kind != "f":
        values = values / 2 ** (8 * samples.itemsize - 1) - (samples.dtype.kind == "u")
    return values.clip(-1, 1).astype(np.float32)


def _check_length(name: object, seconds: float, pitch: float) -> None:
    if (minutes := seconds / min(pitch, 1) / 60) > MAX_MINUTES:
        slowed = " at that pitch" * (pitch < 1)
        raise BadValueError(
            f"{name} lasts {math.ceil(minutes):,} minutes{slowed}, and the limit is {MAX_MINUTES}."
            " Split it, or stream it with Sounds.music."
        )


@functools.lru_cache(256)
def _duration(path: Path, *version: int) -> float:
    """Seconds, from the header. The file is memory-mapped, so only what the decoder looks at is read."""
    import miniaudio

    check_sound_file(path)
    readers = miniaudio.wav_get_info, miniaudio.flac_get_info, miniaudio.vorbis_get_info, miniaudio.mp3_get_info
    with (
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped,
        miniaudio.ffi.from_buffer("unsigned char[]", mapped) as data,
    ):
        for read_info in readers:
            with suppress(miniaudio.MiniaudioError, ZeroDivisionError):
                return float(read_info(data).duration)
    return 0.0  # It plays, but only decoding will tell for how long.


@functools.lru_cache(32)
def _decode(path: Path, *version: int) -> Array:
    """In batches, since a header may understate the length, and the file may have changed."""
    decoded = bytearray()
    with closing(SoundDecoder(path, SAMPLE_RATE)) as decoder:
        while len(piece := decoder.read(_BATCH)):
            decoded += piece.tobytes()
            if len(decoded) > _MAX_FRAMES * 8:
                raise BadValueError(f"{path} lasts more than {MAX_MINUTES} minutes, which is the limit.")
    return np.frombuffer(decoded, np.float32).reshape(-1, 2)
