"""Decodes a sound file a block at a time, with miniaudio."""

import os
import sys
from pathlib import Path

import numpy as np

from ecsworld.errors import BadValueError
from ecsworld.maths import Array


class SoundDecoder:
    """Gives stereo float32 at `rate`, or at the file's own.

    miniaudio's stream_file can neither rewind, nor tell the file's rate, nor open a name that the locale cannot spell.
    """

    def __init__(self, path: Path, rate: int = 0) -> None:
        from miniaudio import SampleFormat, ffi, lib

        self._ffi, self._lib, self._decoder = ffi, lib, ffi.new("ma_decoder *")
        config = lib.ma_decoder_config_init(SampleFormat.FLOAT32.value, 2, rate)
        if sys.platform == "win32":
            failed = lib.ma_decoder_init_file_w(str(path), ffi.addressof(config), self._decoder)
        else:
            failed = lib.ma_decoder_init_file(os.fsencode(path), ffi.addressof(config), self._decoder)
        if failed:
            raise BadValueError(f"The sound {path} is damaged, or can no longer be read.")
        self.rate: int = self._decoder.outputSampleRate

    def read(self, frames: int) -> Array:
        """Fewer frames at the end of the file, and then none."""
        samples, count = np.empty((frames, 2), np.float32), self._ffi.new("ma_uint64 *")
        self._lib.ma_decoder_read_pcm_frames(self._decoder, self._ffi.from_buffer(samples), frames, count)
        return np.nan_to_num(samples[: count[0]]).clip(-1, 1)

    def seek(self, frame: int) -> bool:
        """Returns whether it could."""
        return not self._lib.ma_decoder_seek_to_pcm_frame(self._decoder, frame)

    def close(self) -> None:
        self._lib.ma_decoder_uninit(self._decoder)
