"""What to write, such as `70%stone,30%gravel`, and what to write over, such as `stone,dirt`."""

import re
from dataclasses import dataclass

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_names import block_text, typed_block
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED

_ENTRY = re.compile(r"(?:[^,\[]|\[[^\]]*\]?)+")
_SHARE = re.compile(r"([^%\[]*)%\s*(.*)", re.DOTALL)
_DRAWS = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Mix:
    """Blocks to write, each chosen at random with its share."""

    text: str
    draws: Array
    """Ids, each as often as its share."""
    typed: dict[int, dict[str, str]]
    """By id, the properties that were spelled out."""

    @staticmethod
    def parse(ids: BlockIds, text: str) -> "Mix":
        entries = [_with_share(entry) for entry in _entries(text)]
        names = [block_text(ids, name) for _, name in entries]
        given = [share for share, _ in entries if share is not None]
        # Those with no share divide what is left of 100%. If nothing is, each is as likely as the average.
        rest = 100 - sum(given)
        even = rest / max(len(entries) - len(given), 1) if rest > 0 else sum(given) / len(given)
        ends = np.cumsum([even if share is None else share for share, _ in entries])
        if not ends[-1]:
            raise BadValueError("Every share in that mix is 0%.")
        typed = [typed_block(ids, name) for _, name in entries]
        numbers = np.array([number for number, _ in typed], np.uint16)
        counts = np.diff(np.round(ends / ends[-1] * _DRAWS), prepend=0).astype(int)
        shares = ("" if share is None else f"{share:g}%" for share, _ in entries)
        draws = numbers.repeat(counts) if len(names) > 1 else numbers
        return Mix(",".join(map(str.__add__, shares, names)), draws, dict(typed))

    def replacing(self, ids: BlockIds, new: Array, old: Array) -> Array:
        """The new ids, turned as the old are where those are another block with the same properties."""
        for number in (number for number in self.typed if ids.states[number].properties):
            block, becomes = ids.states[number].type, np.full(len(ids.states), number, np.uint16)
            for each in np.flatnonzero(np.bincount(old[is_it := new == number])).tolist():
                was = ids.states[each]
                if was.type is not block and was.type.options == block.options and block.shape != "liquid":
                    becomes[each] = ids.id_with(block, was.properties | self.typed[number])
            new = np.where(is_it, becomes.take(old), new)
        return new

    def pick(self, size: Cell, random: np.random.Generator) -> Array:
        """Ids for a box. The array must not be written to."""
        if len(self.draws) == 1:
            return np.broadcast_to(self.draws[0], size)
        return self.draws.take(random.integers(0, _DRAWS, size, np.uint16))


@dataclass(frozen=True, slots=True, eq=False)
class BlockMask:
    """Blocks to write over. A name stands for every state that has the properties given. `!` means all others."""

    text: str
    by_id: Array

    @staticmethod
    def parse(ids: BlockIds, text: str) -> "BlockMask":
        is_inverted, chosen = text.startswith("!"), np.zeros(UNEDITED + 1, bool)
        entries = _entries(text.removeprefix("!"))
        for entry in entries:
            if _SHARE.fullmatch(entry):
                raise BadValueError(f"The blocks to replace have no shares, so {entry!r} cannot be one of them.")
            number, wanted = typed_block(ids, entry)
            for each in ids.ids_of(ids.states[number].type.key):
                chosen[each] |= wanted.items() <= ids.states[each].properties.items()
        names = ",".join(block_text(ids, entry) for entry in entries)
        return BlockMask(f"block other than {names}" if is_inverted else names, chosen ^ is_inverted)


def last_name_at(text: str) -> int:
    """Where the last block's name starts, in a mix or a mask that is being typed."""
    outside = re.sub(r"\[[^\]]*\]?", lambda state: "_" * len(state[0]), text)
    return max((found.end() for found in re.finditer(r"[,%!]\s*", outside)), default=0)


def _entries(text: str) -> list[str]:
    return [entry for found in _ENTRY.findall(text) if (entry := found.strip())] or [text]


def _with_share(entry: str) -> tuple[float | None, str]:
    if (found := _SHARE.fullmatch(entry)) is None:
        return None, entry
    if not re.fullmatch(r"\s*([0-9]{1,6}\.?[0-9]*|\.[0-9]+)\s*", found[1]):
        raise BadValueError(f"A share is a number, as in 70%stone,30%gravel, and {found[1]!r} is none.")
    return float(found[1]), found[2]
