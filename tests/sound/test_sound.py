"""What is played, what the mixer makes of it, and what reaches a device."""

import ctypes.util
import threading

import numpy as np
import pytest
from sound_steps import listen, pitch_of, tone, wav
from support import PATIENCE, hold, linux_only, python, tap

from ecsworld import EcsworldError, Settings, Sounds
from ecsworld.components import Player
from ecsworld.core.screen import Screen
from ecsworld.ecs.ownership import Ownership
from ecsworld.files.names import on_disk
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.sound.built_in import MATERIALS, NAMES, VARIATIONS, synthesise
from ecsworld.sound.mixer import MAX_VOICES, Listener
from ecsworld.sound.synthesis import SAMPLE_RATE, Envelope, Synth
from ecsworld.voxel.block_types.definitions import SOUNDS


@pytest.fixture
def audio():
    return AudioThread()


@pytest.fixture
def sounds(audio):
    return Sounds(audio, Ownership())


def test_every_built_in_sound_is_audible_unclipped_and_starts_and_ends_at_rest():
    assert tuple(MATERIALS) == SOUNDS
    for number, name in enumerate(NAMES):
        samples = synthesise(name, number % VARIATIONS)[:, 0]
        assert 0.2 < np.abs(samples).max() < 1 and samples.std() > 0.01, name
        assert abs(samples.mean()) < 0.01, name
        assert name == "rain" or abs(samples[0]) + np.abs(samples[-20:]).max() < 1e-3, name


@pytest.mark.parametrize("variation", [0, 3])
def test_rain_runs_on_from_its_end_to_its_start_with_no_click_and_no_lull(variation):
    rain = synthesise("rain", variation)[:, 0]
    assert len(rain) > 4 * SAMPLE_RATE
    joined = np.roll(rain, SAMPLE_RATE)
    # Rain has little treble, so a high difference shows a step that is lost among the samples themselves.
    edges = np.abs(np.diff(joined, 4))
    assert edges[SAMPLE_RATE - 4 : SAMPLE_RATE].max() < 3 * edges.std()
    levels = joined[: 2 * SAMPLE_RATE].reshape(20, -1).std(axis=1)
    assert levels.min() / rain.std() > 0.8 and levels.max() / rain.std() < 1.25


def test_a_voice_has_the_pitch_and_the_vowel_that_it_is_given():
    def spectrum(formant):
        synth = Synth(1, 0)
        synth.voice(1, (200, 200), [(formant,)], Envelope(0, np.ones(SAMPLE_RATE)), rasp=0)
        return np.abs(np.fft.rfft(synth.finish(0.5)[:, 0]))

    low, high = spectrum(600), spectrum(1400)
    assert (low.argmax(), high.argmax()) == (600, 1400)
    # Aliases would fall half way between the harmonics.
    assert low[100::200][:8].max() < low.max() / 500


def test_materials_differ_as_they_should_and_no_take_follows_itself(sounds, audio):
    def brightness(name):
        power = np.abs(np.fft.rfft(synthesise(name, 0)[:SAMPLE_RATE, 0], SAMPLE_RATE)) ** 2
        return np.average(np.arange(len(power)), weights=power)

    assert brightness("explosion") < 400 < brightness("break_stone") < 2500 < brightness("break_glass")
    assert brightness("step_wood") < brightness("step_grass") / 3
    heard = [(sounds.play("place_wood"), listen(audio, SAMPLE_RATE))[1] for _ in range(8)]
    assert all(np.abs(heard[n] - heard[n + 1]).max() > 0.05 for n in range(7))


@pytest.mark.parametrize(
    ("kind", "rate", "channels", "options"),
    [
        ("u8", 8000, 1, {}),
        ("i16", 44100, 2, {}),
        ("i16", 22050, 1, {"notes": 100_000}),
        ("i24", 48000, 2, {"extensible": True}),
        ("i32", 96000, 1, {}),
        ("f32", 48000, 2, {"extensible": True}),
        ("f64", 44100, 1, {}),
    ],
)
def test_any_ordinary_wav_plays_at_its_pitch_and_level(sounds, audio, tmp_path, kind, rate, channels, options):
    path = tmp_path / on_disk("größe 音.WAV")
    path.write_bytes(wav(np.stack([tone(300, rate), tone(500, rate)][:channels], axis=1), kind, rate, **options))
    assert sounds.play(path).name == str(path)
    left, right = listen(audio).T
    assert (pitch_of(left), pitch_of(right)) == pytest.approx((300, 500 if channels == 2 else 300), abs=2)
    assert left.std() == pytest.approx(0.5 / 2**0.5, rel=0.06)


def test_an_array_plays_as_it_was_when_given(sounds, audio):
    samples = tone()
    sounds.play(samples)
    samples[:] = 0
    assert listen(audio, 9000)[:8820, 1] == pytest.approx(tone(), abs=1e-6)
    sounds.play((tone(300, 8000, 0.4) * 32768).astype(np.int16), sample_rate=8000, pitch=2)
    left = listen(audio)[:, 0]
    assert pitch_of(left) == 600 and left.max() == pytest.approx(0.5, abs=0.01)


def test_mistakes_are_named_at_once(sounds, tmp_path):
    (tmp_path / "notes.wav").write_text("not sound")
    for sound, message in [
        ("explosoin", "Did you mean 'explosion'"),
        (tmp_path / "gone.wav", "gone.wav cannot be read"),
        (tmp_path / "notes.wav", "notes.wav is not a WAV file"),
        (tmp_path, "is not a file"),
        (np.zeros((2, 900)), r"\(frames, 2\)"),
        (np.array([np.nan]), "finite"),
        ([0.1, 0.2], "numpy array"),
    ]:
        with pytest.raises(EcsworldError, match=message):
            sounds.play(sound)
    with pytest.raises(EcsworldError, match="pitch"):
        sounds.play("click", pitch=0)
    assert sounds.played == []


def test_distance_quietens_and_volume_carries(sounds, audio):
    audio.mixer.listener = Listener((1e7, 0, 0))

    def level(distance, volume=1.0):
        sounds.play(np.full(100, 0.25), (1e7, 0, -distance), volume=volume)
        return listen(audio, 100)[50, 0] * 4

    assert [level(d) for d in (0, 4, 8, 16, 48)] == pytest.approx([1, 1, 0.5, 0.25, 0])
    assert (level(0, 0.5), level(0, 4), level(32, 4)) == pytest.approx((0.5, 1, 0.5))


def test_a_loop_is_seamless_and_stops_without_a_click(sounds, audio):
    loop = sounds.play(tone()[:100], loop=True)
    assert listen(audio, 850)[:, 0] == pytest.approx(tone()[:850], abs=1e-6)
    loop.stop()
    fading = listen(audio, 600)[:, 0]
    assert np.abs(np.diff(fading)).max() < 0.04 and fading[-1] == 0 and not listen(audio).any()


def test_the_worlds_sounds_wait_out_a_pause_and_the_others_go_on(sounds, audio):
    sounds.play(np.full(1000, 0.25), (0, 0, 0))
    sounds.play(np.full(1000, 0.125))
    audio.mixer.listener = Listener(paused=True)
    assert listen(audio, 2000).max() == pytest.approx(0.125)
    audio.mixer.listener = Listener()
    assert listen(audio, 500)[-1] == pytest.approx(0.25)


def test_a_crowd_of_sounds_never_clips_or_pushes_out_the_music(sounds, audio):
    sounds.play(np.full(10, 0.1), loop=True)
    for _ in range(3):
        for _ in range(MAX_VOICES):
            sounds.play(tone())
        assert 0.9 < np.abs(listen(audio, 500)).max() <= 1
    listen(audio, 9000)
    assert listen(audio, 10) == pytest.approx(0.1)


def test_pan_and_volume_follow_the_camera_and_the_settings(game):
    audio = game.world.resource(AudioThread)
    game.world.resource(Sounds).play(np.full(10, 0.25), (3.5, 65.62, 0.5), loop=True)

    def ears(yaw, volume):
        game.world.get(game.player, Player).yaw, game.world.resource(Settings).volume = yaw, volume
        game.tick()
        return listen(audio, 10)[-1]

    left, right = ears(0, 1)
    assert right > 5 * left > 0
    assert ears(180, 1) == pytest.approx((right, left), abs=1e-4)
    assert ears(-90, 0.5) == pytest.approx((0.0625, 0.0625), abs=1e-4)
    assert not ears(0, 0).any()


def test_a_sound_can_be_moved_and_turned_down_while_it_plays(game):
    audio = game.world.resource(AudioThread)
    sound = game.world.resource(Sounds).play(np.full(10, 0.25), (3.5, 65.62, 0.5), loop=True)
    left, right = listen(audio, 10)[-1]
    sound.position, sound.volume = (-2.5, 65.62, 0.5), 0.5
    assert right > left and listen(audio, 10)[-1] == pytest.approx((right / 2, left / 2), abs=1e-4)
    with pytest.raises(EcsworldError, match="A sound's volume"):
        sound.volume = -1


def test_the_sandbox_sounds_its_materials_and_a_test_opens_no_device(game):
    sounds = game.world.resource(Sounds)
    game.world.resource(Screen).in_window = True
    game._run.app.remove_system("present")
    game.voxels.set((0, 65, -2), "glass")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -1.5))
    tap(game, "mouse_right")
    tap(game, "mouse_left")
    tap(game, "mouse_left")
    assert [sound.name for sound in sounds.played] == ["place_wood", "break_wood", "break_glass"]
    assert tuple(sounds.played[-1].position) == (0.5, 65.5, -1.5)
    game.voxels.fill((0, 63, -4), (0, 63, -3), "stone")
    game.voxels.fill((-2, 60, -12), (2, 63, -5), "water")
    game._run.app.remove_system("render")
    hold(game, "w", ticks=100)
    assert [sound.name for sound in sounds.played[3:6]] == ["step_grass", "step_stone", "splash"]
    hold(game, "space", ticks=180)
    assert [sound.name for sound in sounds.played].count("splash") == 1
    assert "ecsworld-sound" not in [thread.name for thread in threading.enumerate()]


def test_a_plugins_loop_stops_when_it_is_removed(new_game):
    def music(app):
        app.add_system(lambda world, dt: world.resource(Sounds).play("fuse", loop=True), name="music")

    game = new_game(plugins=[music])
    game.tick()
    (loop,) = game.world.resource(Sounds).played
    assert not loop.stopped
    game._run.app.remove_plugin("music")
    assert loop.stopped


DEVICES = """
import os, sys, threading, numpy as np
from ecsworld.ecs.ownership import Ownership
from ecsworld.sound.sounds import Sounds
from ecsworld.sound.audio_thread import AudioThread

def run(config, wait):
    os.environ["ALSA_CONFIG_PATH"] = config
    audio, ended = AudioThread(), threading.Event()
    mix = audio.mixer.mix
    blocks = []
    def watched(frames):
        blocks.append(any(data := mix(frames)))
        if any(blocks[:-8]) and not any(blocks[-8:]):
            ended.set()
        return data
    audio.mixer.mix = watched
    audio.open()
    Sounds(audio, Ownership()).play(np.load("tone.npy"))
    print(wait(audio, ended))
    audio.close()

run("none.conf", lambda audio, ended: audio._thread.join() or "silent")
run("file.conf", lambda audio, ended: ended.wait(float(sys.argv[1])))
"""


@linux_only
def test_no_device_is_silence_and_a_device_gets_every_sample(tmp_path):
    if not ctypes.util.find_library("asound"):
        pytest.skip("ALSA is not installed")
    stereo = np.stack([tone(300), tone(500)], axis=1).astype(np.float32)
    np.save(tmp_path / "tone.npy", stereo)
    (tmp_path / "none.conf").write_text("")
    (tmp_path / "file.conf").write_text('pcm.default { type file; slave.pcm { type null }; file "out.raw" }')
    result = python("-c", DEVICES, PATIENCE / 10, cwd=tmp_path, PULSE_SERVER=f"unix:{tmp_path / 'none'}")
    assert (result.returncode, result.stdout.split(), result.stderr) == (0, ["silent", "True"], "")
    heard = np.fromfile(tmp_path / "out.raw", np.float32).reshape(-1, 2)
    assert heard[np.flatnonzero(heard[:, 0])[0] - 1 :][: len(stereo)] == pytest.approx(stereo, abs=1e-6)
