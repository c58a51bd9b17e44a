"""Random numbers that depend only on their arguments. Saved worlds rely on them, so they must never change."""

import hashlib

import numpy as np

from ecsworld.maths import Array

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def hash_text(*parts: str) -> int:
    return int.from_bytes(hashlib.sha256("\n".join(parts).encode(errors="surrogatepass")).digest()[:8], "little")


def split_mix(seed: int | Array, numbers: Array) -> Array:
    """The outputs of SplitMix64 at those places in the stream of a seed."""
    mixed = np.asarray(seed).astype(np.uint64) + (numbers.astype(np.uint64) + np.uint64(1)) * _GOLDEN
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(mixed ^ mixed >> np.uint64(31))


def fractions(seed: int, numbers: Array) -> Array:
    """From 0 up to 1."""
    return np.asarray((split_mix(seed, numbers) >> np.uint64(11)).astype(float) / 2.0**53)


def identities(seed: int | Array, numbers: Array) -> Array:
    """Positive 64-bit integers."""
    return np.asarray((split_mix(seed, numbers) >> np.uint64(1)).astype(np.int64))
