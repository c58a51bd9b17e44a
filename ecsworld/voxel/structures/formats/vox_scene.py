"""The scene graph of a .vox file, which says where each model stands. Its z is up."""

import operator
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ecsworld.maths import Cell
from ecsworld.voxel.structures.formats.cursor import ByteCursor
from ecsworld.voxel.structures.formats.limits import MAX_DEPTH, Allowance, damaged, too_deep, too_many

MAX_NODES = 200_000
"""A node counts once for each way that leads to it."""
MAX_ATTRIBUTES = 500_000
CHUNKS = (b"nTRN", b"nGRP", b"nSHP", b"LAYR")
_LONGEST_ATTRIBUTE = 100
"""Of those that are used."""

_Attributes: TypeAlias = dict[bytes, bytes]


class VoxTransform(NamedTuple):
    """Takes a point p to signs[i] * p[axes[i]] + shift[i]."""

    axes: tuple[int, ...] = (0, 1, 2)
    signs: tuple[int, ...] = (1, 1, 1)
    shift: tuple[int, ...] = (0, 0, 0)

    def after(self, inner: "VoxTransform") -> "VoxTransform":
        if inner is _STILL:
            return self
        pick = operator.itemgetter(*self.axes)
        signs = tuple(map(operator.mul, self.signs, pick(inner.signs)))
        shift = tuple(map(operator.add, map(operator.mul, self.signs, pick(inner.shift)), self.shift))
        return VoxTransform(pick(inner.axes), signs, shift)

    def cell(self, voxel: Cell) -> Cell:
        """The cell that a voxel's middle is taken to."""
        x, y, z = (sign * voxel[axis] - (sign < 0) + shift for axis, sign, shift in zip(*self, strict=True))
        return x, y, z


_STILL = VoxTransform()


class _Node(NamedTuple):
    hidden: bool
    children: tuple[int, ...] = ()
    transform: VoxTransform = _STILL
    layer: int = -1
    model: int | None = None


class VoxScene:
    """As it is at its first frame."""

    def __init__(self) -> None:
        self._nodes: dict[int, _Node] = {}
        self._hidden_layers: set[int] = set()
        self._attributes = Allowance("attributes in its scene graph", MAX_ATTRIBUTES)
        self._links = Allowance("nodes in its scene graph", MAX_NODES)

    def __bool__(self) -> bool:
        return bool(self._nodes)

    def add(self, name: bytes, chunk: ByteCursor) -> None:
        """Takes one of CHUNKS."""
        (number,) = chunk.unpack("<i")
        hidden = self._dictionary(chunk).get(b"_hidden") == b"1"
        if name == b"LAYR":
            self._hidden_layers |= {number} if hidden and number >= 0 else set()
        elif name == b"nTRN":
            child, _, layer, count = chunk.unpack("<3iI")
            first = min((self._dictionary(chunk) for _ in range(count)), key=_frame, default={})
            self._nodes[number] = _Node(hidden, (child,), _transform(first), layer)
        elif name == b"nGRP":
            (count,) = chunk.unpack("<I")
            self._links.spend(count)
            self._nodes[number] = _Node(hidden, chunk.unpack(f"<{count}i"))
        else:
            frames = ((chunk.unpack("<i")[0], self._dictionary(chunk)) for _ in range(*chunk.unpack("<I")))
            model, _ = min(frames, key=lambda frame: _frame(frame[1]), default=(None, {}))
            self._nodes[number] = _Node(hidden, model=model)

    def placements(self, world: VoxTransform) -> Iterator[tuple[int, VoxTransform]]:
        """Each model that is shown, with the transform of its middle."""
        root = min(self._nodes)
        self._measure(root, [], {})
        waiting = [(root, world)]
        while waiting:
            number, outer = waiting.pop()
            if self._is_shown(node := self._nodes[number]):
                transform = outer.after(node.transform)
                waiting += [(child, transform) for child in reversed(node.children)]
                if node.model is not None:
                    yield node.model, transform

    def _measure(self, number: int, above: list[int], known: dict[int, int]) -> int:
        """How many nodes a walk from here visits. Each is measured once, so any fan-out is refused at once."""
        if number in known:
            return known[number]
        if number in above:
            raise damaged("its scene graph has a node inside itself")
        if number not in self._nodes:
            raise damaged(f"its scene graph lacks node {number}")
        if len(above) >= MAX_DEPTH:
            raise too_deep("scene graph's nodes")
        node, count = self._nodes[number], 1
        above.append(number)
        for child in node.children if self._is_shown(node) else ():
            count += self._measure(child, above, known)
        above.pop()
        if count > MAX_NODES:
            raise too_many("nodes in its scene graph, counting every instance", MAX_NODES)
        known[number] = count
        return count

    def _is_shown(self, node: _Node) -> bool:
        return not node.hidden and node.layer not in self._hidden_layers

    def _dictionary(self, chunk: ByteCursor) -> _Attributes:
        (count,) = chunk.unpack("<I")
        self._attributes.spend(count or 1)
        return {_string(chunk): _string(chunk) for _ in range(count)}


def _string(chunk: ByteCursor) -> bytes:
    return bytes(chunk.take(*chunk.unpack("<I"))[:_LONGEST_ATTRIBUTE])


def _frame(attributes: _Attributes) -> int:
    return _numbers(attributes, b"_f", 1)[0] if b"_f" in attributes else 0


def _transform(attributes: _Attributes) -> VoxTransform:
    shift = _numbers(attributes, b"_t", 3) if b"_t" in attributes else _STILL.shift
    if b"_r" not in attributes:
        return _STILL._replace(shift=shift) if any(shift) else _STILL
    (bits,) = _numbers(attributes, b"_r", 1)
    first, second = bits & 3, bits >> 2 & 3
    if sorted(axes := (first, second, 3 - first - second)) != [0, 1, 2]:
        raise damaged(f"{bits} in its scene graph is not a rotation")
    return VoxTransform(axes, tuple(-1 if bits >> bit & 1 else 1 for bit in (4, 5, 6)), shift)


def _numbers(attributes: _Attributes, key: bytes, count: int) -> tuple[int, ...]:
    try:
        numbers = tuple(int(float(word)) for word in attributes[key].split())
    except (ValueError, OverflowError):
        numbers = ()
    if len(numbers) != count or max(map(abs, numbers)) > 1 << 31:
        raise damaged(f"its scene graph has {key.decode()} = {attributes[key].decode(errors='replace')!r}")
    return numbers
