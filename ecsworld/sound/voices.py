"""The built-in sounds that come from a throat: the player's, and each creature's, which is named as its model."""

from collections.abc import Callable

from ecsworld.maths import Array
from ecsworld.sound.synthesis import Synth

# Vowels, as the formants of a person's mouth.
_AH = (750, 1250, 2600)
_EH = (600, 1850, 2600)
_EE = (320, 2300, 3000)
_UH = (560, 1100, 2400)
_OO = (330, 750, 2300)


def _tune(synth: Synth, *pitches: float) -> list[float]:
    """In another key each time."""
    key = synth.vary(1, 0.08)
    return [pitch * key for pitch in pitches]


def _mouth(size: float, *vowels: tuple[int, ...]) -> list[list[float]]:
    """A mouth of twice a person's size has formants an octave lower."""
    return [[formant / size for formant in vowel] for vowel in vowels]


def _thud(synth: Synth, level: float, start: float) -> None:
    synth.tone(level, synth.vary(135), start, 0.04, 0.5)
    synth.noise(level * 0.25, 150, 1000, synth.envelope(start, 0.002, 0.02))


def _hurt(seed: int) -> Array:
    synth = Synth(0.35, seed)
    _thud(synth, 1.0, 0.0)
    synth.voice(0.16, _tune(synth, 175, 165, 115), (_UH, _UH, _OO), synth.held(0.03, synth.vary(0.2)), 0.3)
    return synth.finish(0.55, 1.2)


def _die(seed: int) -> Array:
    """A falling groan, and the body coming down."""
    synth = Synth(1.2, seed)
    _thud(synth, 0.8, 0.0)
    synth.voice(0.15, _tune(synth, 190, 175, 135, 100, 70), (_AH, _UH, _OO), synth.held(0.02, 0.75), 0.35)
    _thud(synth, 1.0, 0.68)
    _thud(synth, 0.4, synth.vary(0.82, 0.03))
    return synth.finish(0.55, 1.2)


def _sheep(seed: int) -> Array:
    synth = Synth(0.95, seed)
    bleat = synth.held(0.0, synth.vary(0.75), synth.vary(8), 0.55)
    synth.voice(1, _tune(synth, 215, 255, 250, 240, 215), _mouth(0.92, _UH, _AH, _EH, _AH), bleat, 0.16)
    return synth.finish(0.35)


def _goat(seed: int) -> Array:
    """Higher than a sheep, through the nose, and with more of a stammer."""
    synth = Synth(0.75, seed)
    bleat = synth.held(0.0, synth.vary(0.58), synth.vary(13), 0.85)
    synth.voice(1, _tune(synth, 340, 400, 385, 350), _mouth(0.82, _OO, _EH, _EH, _EH), bleat, 0.22)
    return synth.finish(0.38)


def _hen(seed: int) -> Array:
    """Three clucks and a squawk."""
    synth = Synth(0.95, seed)
    for cluck in range(3):
        short = synth.held(cluck * synth.vary(0.15, 0.06), 0.07)
        synth.voice(0.7, _tune(synth, 430, 380, 290), _mouth(0.7, _UH, _OO), short, 0.2)
    synth.voice(1, _tune(synth, 420, 690, 720, 600), _mouth(0.7, _UH, _AH), synth.held(0.48, synth.vary(0.27)), 0.22)
    return synth.finish(0.32)


def _boar(seed: int) -> Array:
    """Two grunts, with a snuffle in each."""
    synth = Synth(0.7, seed)
    for start, length in ((0.0, 0.16), (synth.vary(0.24), 0.3)):
        grunt = synth.held(start, synth.vary(length), 32, 0.5)
        synth.voice(1, _tune(synth, 70, 105, 62), _mouth(1.15, _OO, _UH, _EH), grunt, 0.6)
        synth.noise(0.12, 1200, 3500, grunt)
    return synth.finish(0.42)


def _deer(seed: int) -> Array:
    """A soft, falling call."""
    synth = Synth(0.55, seed)
    call = synth.held(0.0, synth.vary(0.4))
    synth.voice(1, _tune(synth, 470, 560, 510, 370), _mouth(0.8, _EE, _EH, _OO), call, 0.08)
    return synth.finish(0.24)


def _gloomling(seed: int) -> Array:
    """A whispered snigger, in two voices that clash."""
    synth = Synth(1.1, seed)
    synth.noise(0.25, 2000, 5500, synth.held(0.0, 0.3))
    for syllable in range(5):
        breath, fall = (
            synth.held(0.16 + syllable * synth.vary(0.125, 0.03), 0.1 if syllable < 4 else 0.26),
            0.92**syllable,
        )
        for pitch in _tune(synth, 520 * fall, 735 * fall):
            synth.voice(fall, (pitch, pitch * 1.08, pitch * 0.82), _mouth(0.85, _EE, _EH), breath, 0.3)
    return synth.finish(0.42)


def _skitter(seed: int) -> Array:
    """Two dry rattles of its pincers, over a rasp."""
    synth = Synth(0.65, seed)
    for start, clicks in ((0.0, 7), (synth.vary(0.26), 11)):
        ring = synth.vary(2100)
        for click in range(clicks):
            when = start + click * 0.024 * (1 - 0.015 * click)
            for mode in (0.45, 1.0, 1.9):
                synth.tone(synth.vary(0.6, 0.3), ring * mode * (1 + 0.025 * click), when, 0.003)
        synth.noise(0.1, 3000, 6500, synth.held(start, clicks * 0.024, 70, 0.9))
    return synth.finish(0.4, 1.2)


def _cragback(seed: int) -> Array:
    """A slow growl, and stones grinding."""
    synth = Synth(1.4, seed)
    growl = synth.held(0.0, synth.vary(1.15, 0.08), 17, 0.45)
    synth.voice(1, _tune(synth, 46, 68, 62, 40), _mouth(1.9, _OO, _AH, _UH, _OO), growl, 0.7)
    synth.crunch(0.7, 350, 2200, growl, 220)
    return synth.finish(0.55, 1.2)


VOICES: dict[str, Callable[[int], Array]] = {
    "hurt": _hurt,
    "die": _die,
    "sheep": _sheep,
    "hen": _hen,
    "boar": _boar,
    "deer": _deer,
    "goat": _goat,
    "gloomling": _gloomling,
    "skitter": _skitter,
    "cragback": _cragback,
}
