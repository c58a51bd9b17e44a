"""Makes sounds, and listens to the mixer with no device."""

import struct

import numpy as np

from ecsworld.sound.synthesis import SAMPLE_RATE


def tone(pitch=441, rate=SAMPLE_RATE, seconds=0.2):
    return 0.5 * np.sin(np.arange(round(rate * seconds)) * 2 * np.pi * pitch / rate)


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax()


def listen(audio, frames=8000):
    """Stands in for the threads of the audio, the music and the device."""
    for waiting in (audio._one_shots, audio._loops):
        while waiting:
            audio._load_and_mix(*waiting.popleft())
    audio.music.fill()
    return np.frombuffer(audio.mixer.mix(frames), np.float32).reshape(-1, 2)


def wav(samples, kind, rate, extensible=False, notes=0):
    bits, code = {"u8": (8, 1), "i16": (16, 1), "i24": (24, 1), "i32": (32, 1), "f32": (32, 3), "f64": (64, 3)}[kind]
    if code == 3:
        data = samples.astype(f"<f{bits // 8}").tobytes()
    else:
        whole = np.rint(samples.ravel() * 2 ** (bits - 1) + 128 * (bits == 8)).astype("<i8")
        data = whole.view(np.uint8).reshape(-1, 8)[:, : bits // 8].tobytes()
    channels = samples.shape[1]
    frame = channels * bits // 8
    form = struct.pack("<HHIIHH", 0xFFFE if extensible else code, channels, rate, rate * frame, frame, bits)
    if extensible:
        form += struct.pack("<HHIH", 22, bits, 0, code) + bytes.fromhex("000000001000800000aa00389b71")
    chunks = (b"fmt ", form), (b"JUNK", bytes(notes)), (b"data", data)
    body = b"WAVE" + b"".join(name + struct.pack("<I", len(chunk)) + chunk for name, chunk in chunks)
    return b"RIFF" + struct.pack("<I", len(body)) + body
