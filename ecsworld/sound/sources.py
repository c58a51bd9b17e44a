"""Turns what a plugin gives to samples: float32, (frames, 1 or 2), at the mixer's rate.

Each check is quick and is made at once. What it returns does the slow part, on the speaker's thread.
"""

import functools
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.sound.library import NAMES
from ecsworld.sound.synthesis import RATE
from ecsworld.voxel.layout import Array

_HEAD = 1 << 16
_WORTH_KEEPING = 4 << 20
"""Bytes. A larger file is music: it is seldom started, and too big to keep."""


def from_array(given: Array) -> Callable[[], Array]:
    if given.dtype.kind not in "fiu" or not (given.ndim == 1 or (given.ndim == 2 and given.shape[1] in (1, 2))):
        raise BadValueError(
            f"A sound's array holds numbers, as (frames,) or (frames, 2), not {given.dtype} as {given.shape}."
        )
    if given.dtype.kind == "f" and not np.isfinite(given).all():
        raise BadValueError("A sound's array must hold finite numbers, from -1 to 1.")
    # A copy, since its owner may change it before it is heard.
    return functools.partial(_scaled, np.array(given if given.ndim == 2 else given[:, None]))


def from_file(written: str | os.PathLike[str]) -> Callable[[], Array]:
    path = Path(os.path.expanduser(written)).absolute()  # noqa: PTH111 (Path's raises on "~name")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadValueError(f"{path} is not a file. A sound is a built-in name, a WAV file or an array.")
        _check(path, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError) as error:
        if isinstance(error, BadValueError):
            raise
        if isinstance(written, str) and not Path(written).suffix:
            hint = did_you_mean(written, NAMES) or " Sounds.names lists them."
            raise BadValueError(f"There is no built-in sound called {written!r}.{hint}") from None
        raise BadValueError(f"The sound {path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    decode = _decode if status.st_size <= _WORTH_KEEPING else _decode.__wrapped__
    return functools.partial(decode, path, status.st_mtime_ns, status.st_size)


def resampled(samples: Array, speed: float) -> Array:
    """To be played `speed` times as fast."""
    if speed == 1 or len(samples) < 2:
        return samples
    places, frames = np.arange(0, len(samples) - 1, speed), np.arange(len(samples))
    return np.stack([np.interp(places, frames, channel) for channel in samples.T], axis=1, dtype=np.float32)


def _scaled(samples: Array) -> Array:
    """Whole numbers span their type's range, as in a WAV file."""
    values = samples.astype(np.float64)
    if samples.dtype.kind != "f":
        values = values / 2 ** (8 * samples.itemsize - 1) - (samples.dtype.kind == "u")
    return values.clip(-1, 1).astype(np.float32)


@functools.lru_cache(256)
def _check(path: Path, *version: int) -> None:
    import miniaudio

    with path.open("rb") as file:
        data = b""
        # The head is enough, unless a picture or long notes come before the samples.
        for more in (_HEAD, -1):
            data += file.read(more)
            try:
                miniaudio.stream_memory(data).close()
                return
            except miniaudio.DecodeError:
                continue
    raise BadValueError(f"{path} is not a WAV file, or it is damaged.")


@functools.lru_cache(32)
def _decode(path: Path, *version: int) -> Array:
    import miniaudio

    decoded: Any = miniaudio.decode(path.read_bytes(), miniaudio.SampleFormat.FLOAT32, 2, RATE)
    samples: Array = np.nan_to_num(np.frombuffer(decoded.samples, np.float32)).clip(-1, 1)
    return samples.reshape(-1, 2)
