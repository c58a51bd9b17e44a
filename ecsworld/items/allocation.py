"""Shares out what an inventory holds among a recipe's ingredients, which may be groups that overlap."""

from collections import Counter
from collections.abc import Mapping, Sequence


def allocate(needs: Sequence[tuple[Sequence[str], int]], held: Mapping[str, int]) -> list[Counter[str]]:
    """For each need, of so many of any of some items, what it gets. No other sharing gives more in all."""
    spare = Counter(held)
    given: list[Counter[str]] = [Counter() for _ in needs]

    def supply(need: int, wanted: int, visited: set[int]) -> int:
        """Gives a need up to that many more. It takes an item from another need, if that can have a different one."""
        items = needs[need][0]
        for item in items:
            if (moved := min(wanted, spare[item])) > 0:
                spare[item] -= moved
                given[need][item] += moved
                return moved
        visited.add(need)
        for other, item in ((other, item) for other, has in enumerate(given) for item in items if has[item] > 0):
            if other not in visited and (moved := supply(other, min(wanted, given[other][item]), visited)):
                given[other][item] -= moved
                given[need][item] += moved
                return moved
        return 0

    for need, (_, count) in enumerate(needs):
        while count and (moved := supply(need, count, set())):
            count -= moved
    return given
