"""Reads the element count in a Draco header, which the decoder would allocate for without checking it.

The layout is that of the Draco bitstream specification, with the older versions that the decoder still reads.
"""

import struct

_HEADER = struct.Struct("<5s2BBBH")
_POINT_CLOUD, _SEQUENTIAL, _HAS_METADATA = 0, 0, 0x8000


def counted_elements(data: memoryview) -> int:
    """The larger of the point count and the index count. Raises ValueError for a damaged header."""
    if len(data) < _HEADER.size or bytes(data[:5]) != b"DRACO":
        raise ValueError("it has no Draco header")
    _, major, minor, kind, method, flags = _HEADER.unpack_from(data)
    reader, version = _Reader(data, _HEADER.size), (major, minor)
    if flags & _HAS_METADATA and version >= (1, 3):
        for _ in range(reader.varint()):
            reader.varint()  # the attribute that it describes
            reader.skip_metadata()
        reader.skip_metadata()
    if kind == _POINT_CLOUD:
        # That form counts its points again further in, unchecked. glTF allows only meshes, so no valid file has it.
        if method != _SEQUENTIAL and version < (2, 3):
            raise ValueError("it is a tree of points in a form older than version 2.3")
        return reader.fixed()
    if method == _SEQUENTIAL:
        count = reader.varint if version >= (2, 2) else reader.fixed
        return max(3 * count(), count())
    reader.fixed(1)  # how the triangles are walked
    count = reader.varint if version >= (2, 0) else reader.fixed
    if version < (2, 2):
        count()  # the points that seams add
    return max(count(), 3 * count())


class _Reader:
    def __init__(self, data: memoryview, at: int) -> None:
        self._data, self._at = data, at

    def fixed(self, size: int = 4) -> int:
        return int.from_bytes(self._take(size), "little")

    def varint(self) -> int:
        value = 0
        for shift in range(0, 35, 7):
            value |= ((byte := self.fixed(1)) & 0x7F) << shift
            if byte < 0x80:
                return value
        raise ValueError("a number in its header has no end")

    def skip_metadata(self) -> None:
        """Entries, then named groups of the same form."""
        groups = 0
        while True:
            for _ in range(self.varint()):
                self._take(self.fixed(1))
                self._take(self.varint())
            if not (groups := groups + self.varint()):
                return
            groups -= 1
            self._take(self.fixed(1))

    def _take(self, size: int) -> memoryview:
        self._at += size
        if self._at > len(self._data):
            raise ValueError("its header is cut short")
        return self._data[self._at - size : self._at]
