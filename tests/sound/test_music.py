"""Music, and compressed sounds. scripts/make_test_sounds.py makes the files."""

import ctypes.util
import shutil
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from manual import saved, snippet
from sound_steps import listen, pitch_of, tone, wav
from support import PATIENCE, ROOT, linux_only, python

from ecsworld import EcsworldError, Settings, Sounds, Time
from ecsworld.ecs.ownership import Ownership
from ecsworld.files.names import on_disk
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.mixer import MAX_VOICES
from ecsworld.sound.synthesis import SAMPLE_RATE

FILES = Path(__file__).parent / "files"
TENTH = SAMPLE_RATE // 10
COMPRESSED = ["tones.ogg", "tones.mp3", "tones.flac"]


@pytest.fixture
def audio():
    return AudioThread()


@pytest.fixture
def ownership():
    return Ownership()


@pytest.fixture
def sounds(audio, ownership):
    return Sounds(audio, ownership)


def written(path, samples, rate=SAMPLE_RATE):
    path.write_bytes(wav(np.reshape(samples, (len(samples), 1) if np.ndim(samples) == 1 else (-1, 2)), "f32", rate))
    return path


def tenths(audio, count):
    return np.concatenate([listen(audio, TENTH) for _ in range(count)])


@pytest.mark.parametrize("name", [*COMPRESSED, "surround.flac"])
def test_each_format_plays_as_a_sound(sounds, audio, tmp_path, name):
    sounds.play(shutil.copy(FILES / name, tmp_path / on_disk("größe 音.bin")))
    left, right = listen(audio).T
    assert (pitch_of(left), pitch_of(right)) == pytest.approx((300, 500), abs=2)
    assert left.std() == pytest.approx(0.5 / 2**0.5, rel=0.06)


@pytest.mark.parametrize("name", [*COMPRESSED, "tones.wav"])
def test_music_loops_with_no_gap_click_or_drift_at_any_rate(sounds, audio, tmp_path, name):
    path = tmp_path / on_disk(f"größe 音 {name}")
    if name in COMPRESSED:
        shutil.copy(FILES / name, path)
    else:
        written(path, np.stack([tone(300, 96_000), tone(500, 96_000)], axis=1), 96_000)
    sounds.music(path, fade=0)
    expected = np.stack([tone(300, seconds=3), tone(500, seconds=3)], axis=1)
    assert np.abs(tenths(audio, 30) - expected)[TENTH:].max() < (0.003 if path.suffix in (".wav", ".flac") else 0.04)


def test_tracks_cross_fade_at_equal_power_and_none_fades_out(sounds, audio, tmp_path):
    sounds.music(written(tmp_path / "left.wav", np.tile([0.5, 0], (900, 1))), fade=0.5)
    assert tenths(audio, 6)[[0, TENTH * 5 // 2, -1], 0] == pytest.approx([0, 0.35, 0.5], abs=0.01)
    sounds.music(written(tmp_path / "right.wav", np.tile([0, 0.5], (900, 1))))
    heard = tenths(audio, 11)
    assert np.hypot(*heard.T) == pytest.approx(0.5, abs=0.005) and np.abs(np.diff(heard, axis=0)).max() < 1e-4
    assert heard[TENTH * 5] == pytest.approx(0.354, abs=0.002) and heard[-1] == pytest.approx((0, 0.5))
    sounds.music(None, fade=2)
    assert sounds.current_music is None and tenths(audio, 10)[-1, 1] == pytest.approx(0.354, abs=0.002)
    assert not tenths(audio, 12)[-TENTH:].any() and not audio.music._streams


def test_asking_again_or_after_a_reload_does_not_restart_the_track(sounds, audio, ownership, tmp_path):
    ramp = written(tmp_path / "ramp.wav", np.linspace(0, 0.5, SAMPLE_RATE * 5))
    for _ in range(10):
        with ownership.as_owner("game"):
            sounds.music(ramp, fade=0)
            sounds.music(str(ramp))
        assert ownership.registration_count("game") == 1
        heard = listen(audio, TENTH)
        ownership.revoke("game")
    assert heard[-1] == pytest.approx(0.1, abs=1e-4) and len(sounds.played) == 1
    assert sounds.current_music is None and not tenths(audio, 7)[-TENTH:].any()
    for stop in (lambda: None, lambda: sounds.music(None, fade=0), lambda: sounds.current_music.stop()):
        stop()
        sounds.music(ramp, fade=0)
        assert tenths(audio, 3)[-1] == pytest.approx(0.03, abs=1e-4)


def test_removing_a_plugin_leaves_anothers_music(sounds, ownership):
    for owner, name in (("first", "tones.ogg"), ("second", "tones.mp3")):
        with ownership.as_owner(owner):
            sounds.music(FILES / name)
    ownership.revoke("first")
    assert sounds.current_music.name == str(FILES / "tones.mp3") and sounds.played[0].stopped


def test_music_follows_the_volumes_and_outlasts_a_pause_and_a_crowd_of_loops(game, tmp_path):
    sounds, audio, settings = (game.world.resource(kind) for kind in (Sounds, AudioThread, Settings))
    for _ in range(2 * MAX_VOICES):
        sounds.play(np.zeros(10), loop=True)
    sounds.music(written(tmp_path / "flat.wav", np.full(900, 0.5)), fade=0)
    game.world.resource(Time).paused = True
    for settings.volume, settings.music_volume, level in ((1, 1, 0.5), (0.5, 1, 0.125), (1, 0.5, 0.125), (0, 1, 0)):
        game.tick()
        assert listen(audio, 10)[-1] == pytest.approx(level)


def test_the_mixer_plays_silence_until_the_music_is_decoded_and_misses_none(sounds, audio, tmp_path):
    sounds.music(written(tmp_path / "a.wav", tone()), fade=0)
    assert not any(audio.mixer.mix(500))
    assert tenths(audio, 2)[TENTH:, 0] == pytest.approx(tone()[TENTH:], abs=1e-6)


def test_an_hour_of_music_takes_little_memory_and_with_no_device_tracks_do_not_pile_up(sounds, audio, tmp_path):
    size = 3600 * 8000
    with (tmp_path / "hour.wav").open("wb") as file:
        file.write(
            struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", size, b"WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, b"data", size)
        )
        file.truncate(44 + size)
    for name in COMPRESSED * 3:
        sounds.music(FILES / name)
    assert len(audio.mixer.music) == 1
    tracemalloc.start()
    try:
        sounds.music(tmp_path / "hour.wav")
        assert all(listen(audio, SAMPLE_RATE).any() for _ in range(60))
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", ["play", "music"])
def test_a_bad_file_is_named_at_once_and_the_music_goes_on(sounds, tmp_path, method):
    sounds.music(FILES / "tones.ogg")
    cases = {FILES / "opus.ogg": "holds Opus", FILES / "surround.ogg": "is Ogg Vorbis in 5.1"}
    cases |= {tmp_path / "gone.ogg": "cannot be read", saved(tmp_path / "text.mp3", "hello"): "is not a WAV file"}
    for whole in (*(FILES / name for name in COMPRESSED), written(tmp_path / "tones.wav", tone())):
        data = whole.read_bytes()
        for length, words in ((len(data) * 9 // 10, "is cut short"), (30, "is not a WAV file")):
            (path := tmp_path / f"{length}{whole.suffix}").write_bytes(data[:length])
            cases[path] = words
    tag = b"ID3\4\0\0\0\0\1\x48" + bytes(200)
    (tagged := tmp_path / "tagged.mp3").write_bytes(tag + (FILES / "tones.mp3").read_bytes()[:-300])
    for path, words in (cases | {tagged: "is cut short"}).items():
        with pytest.raises(EcsworldError, match=f"{path.name} {words}"):
            getattr(sounds, method)(path)
    assert sounds.played == [sounds.current_music]


def test_other_mistakes_are_named(sounds, tmp_path):
    for given, words in [
        ([written(tmp_path / "a.wav", [])], "a.wav is empty"),
        ([written(tmp_path / "b.wav", [0], 1)], "b.wav has 1 samples a second"),
        ([tone()], "the path of a sound file"),
        ([None, -1], "fade"),
    ]:
        with pytest.raises(EcsworldError, match=words):
            sounds.music(*given)


def test_a_file_that_goes_before_it_is_decoded_is_reported_once(sounds, audio, tmp_path, caplog):
    sounds.music(path := written(tmp_path / "a.wav", tone()))
    path.unlink()
    assert not tenths(audio, 3).any() and ["a.wav" in message for message in caplog.messages] == [True]


def test_the_manuals_music_follows_the_player(new_game, tmp_path):
    for name in ("cave.ogg", "meadow.ogg"):
        shutil.copy(FILES / "tones.ogg", tmp_path / name)
    game = new_game(plugins=[saved(tmp_path / "tunes.py", snippet("effects.md", "choose_music"))])
    sounds = game.world.resource(Sounds)
    game.tick(3)
    game.voxels.fill((0, 40, 0), (0, 42, 0), "air")
    game.teleport((0.5, 40, 0.5))
    game.tick(3)
    assert [Path(sound.name).stem for sound in sounds.played if sound.loop] == ["meadow", "cave"]
    game._run.app.remove_plugin("tunes")
    assert sounds.current_music is None


DEVICE = """
import sys, threading
from ecsworld.ecs.ownership import Ownership
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.sounds import Sounds

audio, enough, heard = AudioThread(), threading.Event(), []
def watched(frames, mix=audio.mixer.mix):
    if any(data := mix(frames)):
        heard.append(frames)
    if sum(heard) > 2.2 * 44100:
        enough.set()
    return data
audio.mixer.mix = watched
Sounds(audio, Ownership()).music(sys.argv[1], fade=0)
audio.open()
print(enough.wait(float(sys.argv[2])))
audio.close()
"""


@linux_only
def test_a_device_gets_more_music_than_is_decoded_at_first(tmp_path):
    if not ctypes.util.find_library("asound"):
        pytest.skip("ALSA is not installed")
    saved(tmp_path / "file.conf", 'pcm.default { type file; slave.pcm { type null }; file "out.raw" }')
    result = python("-c", DEVICE, FILES / "tones.ogg", PATIENCE / 10, cwd=tmp_path, ALSA_CONFIG_PATH="file.conf")
    assert (result.returncode, result.stdout.strip(), result.stderr) == (0, "True", "")
    heard = np.fromfile(tmp_path / "out.raw", np.float32).reshape(-1, 2)
    assert pitch_of(heard[-SAMPLE_RATE:, 1]) == pytest.approx(500, abs=2)


def test_the_quests_theme_is_quiet_and_has_no_seam(sounds, audio):
    sounds.music(ROOT / "examples" / "quest" / "music.ogg", fade=0)
    heard, seam = np.concatenate([listen(audio, SAMPLE_RATE) for _ in range(34)]), 32 * SAMPLE_RATE
    assert 0.3 < np.abs(heard).max() < 0.5 and np.array_equal(
        heard[SAMPLE_RATE : 2 * SAMPLE_RATE], heard[-SAMPLE_RATE:]
    )
    assert np.abs(np.diff(heard[seam - 3 : seam + 3], 2, axis=0)).max() < 0.003
