"""Streams music: one thread decodes a little ahead, and the mixer takes what is ready."""

import logging
import math
import threading
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecsworld.errors import BadValueError, printable
from ecsworld.maths import Array
from ecsworld.sound.decoder import SoundDecoder
from ecsworld.sound.mixer import Listener, Mixer, Voice
from ecsworld.sound.synthesis import SAMPLE_RATE

_BLOCK_SECONDS, _BLOCKS_AHEAD = 0.5, 4
"""Blocks are long, since each call into numpy or the decoder may have to wait for the GIL."""
_FILL_INTERVAL = 0.25
_log = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class MusicTrack:
    """It fades in until its voice is stopped, and then out."""

    path: Path
    voice: Voice
    fade: float
    """Seconds."""
    gains: tuple[float, float] = (0.0, 0.0)
    blocks: deque[bytes] = field(default_factory=deque)
    """Stereo float32, decoded and not yet played."""
    _level: float = 0.0
    _cursor: int = 0
    _has_begun: bool = False

    def is_finished(self) -> bool:
        return self.voice.stopped and not self._level

    def has_faded_out(self) -> bool:
        return self._has_begun and self.is_finished()

    def read(self, size: int) -> bytes:
        """It never waits: what has not been decoded is silence."""
        found = b""
        while len(found) < size and self.blocks:
            part = self.blocks[0][self._cursor : self._cursor + size - len(found)]
            found, self._cursor, self._has_begun = found + part, self._cursor + len(part), True
            if self._cursor >= len(self.blocks[0]):
                self._cursor = 0
                self.blocks.popleft()
        return found.ljust(size, b"\0")

    def next_gains(self, listener: Listener, frames: int) -> tuple[float, float]:
        # Read once, since the main thread may assign it.
        step = frames / SAMPLE_RATE / fade if (fade := self.fade) else 1.0
        self._level = min(max(self._level + (-step if self.voice.stopped else step * self._has_begun), 0.0), 1.0)
        # Equal power, so that a cross-fade has no dip in the middle.
        gain = math.sin(self._level * math.pi / 2) * min(self.voice.volume, 1.0)
        gain *= (listener.volume * listener.music_volume) ** 2
        return gain, gain


class MusicStreamer:
    """It has a thread of its own, so that decoding a long sound never starves the music."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._tracks: tuple[MusicTrack, ...] = ()
        self._streams: dict[MusicTrack, Generator[bytes, None, None]] = {}
        self._wake = threading.Event()
        self._closed = False

    def start(self, track: MusicTrack) -> None:
        others = (other for other in self._tracks if other is not track and not other.is_finished())
        self._mixer.music = self._tracks = (*others, track)
        self._wake.set()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="ecsworld-music", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._closed = True
            self._wake.set()
            thread.join()

    def fill(self) -> None:
        """Decodes ahead for each track, and closes the files of those that have faded out."""
        playing = [track for track in self._tracks if not track.is_finished()]
        for track in self._streams.keys() - playing:
            self._streams.pop(track).close()
        for track in playing:
            if track not in self._streams:
                self._streams[track] = _looped(track.path)
            try:
                while len(track.blocks) < _BLOCKS_AHEAD and (block := next(self._streams[track], None)) is not None:
                    track.blocks.append(block)
            except BadValueError as error:  # The file has changed since it was checked.
                _log.warning("The music could not be played: %s", printable(str(error)))

    def _run(self) -> None:
        while not self._closed:
            self.fill()
            self._wake.wait(_FILL_INTERVAL if self._streams else None)
            self._wake.clear()
        for stream in self._streams.values():
            stream.close()


def _looped(path: Path) -> Generator[bytes, None, None]:
    """Blocks at the mixer's rate, without end. The decoder's own resampler starts afresh on a rewind, and clicks."""
    with closing(SoundDecoder(path)) as decoder:
        speed, place = decoder.rate / SAMPLE_RATE, 0.0
        last = np.zeros((0, 2), np.float32)
        while True:
            samples = np.concatenate([last, *_pieces(decoder, math.ceil(decoder.rate * _BLOCK_SECONDS), path)])
            places = place + speed * np.arange(math.ceil((len(samples) - 1 - place) / speed))
            # As complex numbers, both channels go in one call.
            pairs = np.interp(places, np.arange(len(samples)), samples.view(np.complex64)[:, 0])
            yield pairs.astype(np.complex64).tobytes()
            last, place = samples[-1:], place + speed * len(places) - (len(samples) - 1)


def _pieces(decoder: SoundDecoder, frames: int, path: Path) -> Iterator[Array]:
    """So many frames, going round as often as that takes."""
    while frames > 0:
        if not len(piece := decoder.read(frames)) and not (decoder.seek(0) and len(piece := decoder.read(frames))):
            raise BadValueError(f"The sound {path} is damaged, or can no longer be read.")
        frames -= len(piece)
        yield piece
