"""Streams an hour of each given file through the mixer, as fast as it will go. It needs no sound device.

python benchmarks/music.py [FILE...]    The default is the quest's theme. It reads its memory use as Linux gives it.
"""

import mmap
import sys
from pathlib import Path
from time import process_time

from ecsworld.ecs.ownership import Ownership
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.device import PERIOD_MS
from ecsworld.sound.sounds import Sounds
from ecsworld.sound.synthesis import SAMPLE_RATE

SECONDS, MIXES_A_SECOND = 3600, 1000 // PERIOD_MS


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1]) * mmap.PAGESIZE / 2**20


def measure(path: Path) -> None:
    audio, memory, decoding, mixing = AudioThread(), [resident_mib()], 0.0, 0.0
    began = process_time()
    Sounds(audio, Ownership()).music(path)
    call = process_time() - began
    for _ in range(SECONDS):
        began = process_time()
        audio.music.fill()
        filled = process_time()
        for _ in range(MIXES_A_SECOND):
            audio.mixer.mix(SAMPLE_RATE // MIXES_A_SECOND)
        decoding, mixing = decoding + filled - began, mixing + process_time() - filled
        memory.append(resident_mib())
    print(
        f"{path.name}, {path.stat().st_size / 2**20:.1f} MiB: the call takes {call * 1000:.1f} ms;"
        f" decoding {decoding / SECONDS:.2%} of a core, and mixing {mixing / SECONDS:.2%};"
        f" memory is up {memory[60] - memory[0]:.1f} MiB after a minute, and at most {max(memory) - memory[0]:.1f}"
    )


if __name__ == "__main__":
    import miniaudio  # noqa: F401 (so that importing it is not counted)

    for name in sys.argv[1:] or [str(Path(__file__).resolve().parents[1] / "examples" / "quest" / "music.ogg")]:
        measure(Path(name))
