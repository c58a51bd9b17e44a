"""Decides whether what was measured levels off."""

from collections.abc import Mapping, Sequence
from statistics import median

FEWEST_ROUNDS = 9
ALLOWED = {"MB": 48, "heap": 12, "objects": 3000, "programs": 2, "shaders": 4}
"""The growth that is no leak: the undo history and some bounded caches fill slowly, malloc keeps some of what
is freed, and a rare shader may first be needed late. Nothing else may grow at all."""
ALLOWED_A_ROUND = {"objects": 80}
"""On top of that, since the undo history takes 200 rounds to reach its limit."""


def leaks(samples: Sequence[Mapping[str, int]]) -> list[str]:
    """The first third of the rounds fills the caches. The last third must be no higher than the middle one."""
    if len(samples) < FEWEST_ROUNDS:
        raise ValueError(f"A trend takes {FEWEST_ROUNDS} rounds to see, not {len(samples)}.")
    third, found = len(samples) // 3, []
    for name in samples[0]:
        values = [sample[name] for sample in samples]
        middle, last = median(values[-2 * third : -third]), median(values[-third:])
        if last - middle > ALLOWED.get(name, 0) + third * ALLOWED_A_ROUND.get(name, 0):
            found.append(f"Not level: {name} went from {middle:,.0f} to {last:,.0f} in {third} rounds.")
    return found
