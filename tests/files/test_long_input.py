"""Sounds and text past their limits, and control codes on their way to the terminal."""

import logging
import struct
import sys
import tracemalloc

import numpy as np
import pytest
from support import frame, tap

from ecsworld import Commands, EcsworldError, Hud, Sounds, cli
from ecsworld.console.transcript import Transcript
from ecsworld.core.faults import Faults
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import printable, truncated
from ecsworld.sound import sources
from ecsworld.sound.audio_thread import AudioThread
from ecsworld.ui import canvas, font, wrapping
from ecsworld.ui.line_editor import LineEditor

MEGABYTE = "word " * 200_000
ESCAPES = "\x1b]0;title\x07\x9b31m\r"
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="a file's name cannot hold control codes")


@pytest.fixture
def sounds():
    return Sounds(AudioThread(), Ownership())


def sparse(path, head, size):
    with path.open("wb") as file:
        file.write(head)
        file.truncate(len(head) + size)
    return path


def wav(path, rate, frames, declared=None):
    """Mono, with a byte to a frame."""
    size = frames if declared is None else declared
    head = struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", size, b"WAVEfmt ", 16, 1, 1, rate, rate, 1, 8, b"data", size)
    return sparse(path, head, frames)


@pytest.mark.parametrize(
    ("make", "pitch", "words"),
    [
        (lambda path: sparse(path, b"no sound", 1 << 30), 1, "1,024 MiB, and the limit for a sound is 512"),
        (lambda path: sparse(path, b"RIFF", 200 << 20), 1, "not a WAV file"),
        (lambda path: sparse(path, b"", 0), 1, "not a WAV file"),
        (lambda path: wav(path, 1, 60_000), 1, "lasts 1,000 minutes, and the limit is 20"),
        (lambda path: wav(path, 8000, 96_000_000), 2, "lasts 200 minutes"),
        (lambda path: wav(path, 1000, 180_000), 0.1, "30 minutes at that pitch"),
        (lambda path: np.broadcast_to(np.float32(0), 44_100 * 60_000), 1, "array lasts 1,000 minutes"),
    ],
)
def test_a_sound_past_a_limit_is_refused_before_it_is_read(sounds, tmp_path, make, pitch, words):
    sound = make(tmp_path / "a.wav")
    tracemalloc.start()
    try:
        with pytest.raises(EcsworldError, match=words):
            sounds.play(sound, pitch=pitch)
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()


def test_long_music_and_a_recording_with_no_length_in_its_header_are_taken(sounds, tmp_path):
    sounds.play(wav(tmp_path / "long.wav", 8000, 8000 * 60 * 19))
    assert len(sources.from_file(wav(tmp_path / "piped.wav", 44_100, 500, 2**32 - 1), 1)()) == 500


def test_decoding_stops_at_the_limit_if_the_file_has_grown(tmp_path, monkeypatch):
    load = sources.from_file(wav(tmp_path / "a.wav", 1000, 100), 1)
    wav(tmp_path / "a.wav", 1000, 10**7)
    monkeypatch.setattr(sources, "_MAX_FRAMES", 100_000)
    with pytest.raises(EcsworldError, match="the limit"):
        load()


@pytest.mark.parametrize("speed", [0.1, 0.75, 3.3])
def test_resampling_in_pieces_is_plain_interpolation(speed):
    samples = np.random.default_rng(1).random((70_000, 1), np.float32)
    expected = np.interp(np.arange(0, len(samples) - 1, speed), np.arange(len(samples)), samples[:, 0])
    assert np.abs(sources.resampled(samples, speed)[:, 0] - expected).max() < 1e-6


def test_a_text_that_is_cut_says_so_and_keeps_both_ends():
    short = truncated(f"start{MEGABYTE}end", 200)
    assert len(short) == 200 and short.startswith("start") and short.endswith("end") and "1,000,008 characters" in short
    assert truncated("x" * 200, 200) == "x" * 200


@pytest.mark.draws
def test_a_megabyte_of_text_costs_what_a_screenful_does(new_game, monkeypatch, caplog):
    game = new_game(size=(400, 225))
    hud, measured = game.world.resource(Hud), []
    for module in (canvas, wrapping, font):
        monkeypatch.setattr(module, "glyph_width", lambda piece: measured.append(piece) or 4.0)
    hud.say(MEGABYTE)
    hud.say("\n" * 10**6)
    hud.add(MEGABYTE)
    game.world.resource(Faults).pin("topic", MEGABYTE)
    game.world.resource(Commands).add(lambda: MEGABYTE + "line\n" * 10**5, "talk")
    game.world.resource(Transcript).run("/talk")
    frame(game)
    tap(game, "slash")
    frame(game)
    assert "cut from 1,000,000 characters" in hud.messages[1].text
    assert 1000 < len(measured) < 100_000 and len(caplog.text) < 11_000


@pytest.mark.parametrize("letter", ["x", "\u200d", "\u0301"])
def test_a_name_of_any_length_is_measured_only_so_far(monkeypatch, letter):
    measured, width = [], font.glyph_width
    for module in (wrapping, font):
        monkeypatch.setattr(module, "glyph_width", lambda piece: measured.append(piece) or width(piece))
    text = letter * 10**6
    font.text_width(text), wrapping.wrap_text(text, 300), wrapping.ellipsize(text, 300)
    (field := LineEditor(256)).insert(text)
    assert len(measured) < 40_000 and len(field.text) == 256


def test_control_codes_are_spelled_out_and_every_language_is_left_alone():
    assert printable(ESCAPES + "\u202e\udcff") == r"\x1b]0;title\x07\x9b31m\r\u202e\udcff"
    assert printable(name := "写真\u3000一 می\u200cروم 9.41\u202fAM 👩\u200d🌾.png") == name


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ecsworld", *map(str, arguments)])
        monkeypatch.setattr(logging.getLogger(), "handlers", [])
        with pytest.raises(SystemExit):
            cli.main()
        return "".join(capsys.readouterr())

    yield run
    logging.getLogger("ecsworld").setLevel(logging.NOTSET)


@not_on_windows
@pytest.mark.parametrize(
    "line",
    [
        "screenshot scene.toml -o NAME.png --radius 1 --horizon 0 --size 16x9 --quality low",
        "check NAME.toml",
        "check NAME.toml --debug",
        "check scene.toml --plugin logs.py",
        "inspect NAME.glb --debug",
        "worlds",
    ],
)
def test_no_command_prints_a_control_code(command, tmp_path, monkeypatch, line):
    name = ESCAPES.replace("\x9b", "")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / name))
    (tmp_path / "scene.toml").write_text("world.terrain = 'flat'")
    (tmp_path / "logs.py").write_text(f"import logging\ndef setup(app): logging.warning({name!r})")
    said = command(*(word.replace("NAME", name) for word in line.split()))
    assert r"\x1b]0;title\x07" in said and not set("\x1b\x07\r") & set(said)
    assert (tmp_path / f"{name}.png").exists() == line.startswith("screenshot")
