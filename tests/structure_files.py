"""Builds structure files of every format, in the slow and obvious way that their specifications describe.

A build is an array of numbers indexed [x, y, z], with a list of what the numbers stand for.
"""

import gzip
import io
import itertools
import struct
import zlib

import nbtlib
import numpy as np
from nbtlib import ByteArray, Compound, Int, List, LongArray, Short, String

STATES = ["minecraft:air", "minecraft:stone", "minecraft:oak_stairs[facing=east,half=top]", "create:shaft[axis=y]"]


def lopsided(kinds=4, size=(3, 4, 5)):
    """A build that every turn or mirror changes, with no empty margin."""
    cells = np.random.default_rng(1).integers(0, kinds, size)
    cells[0, 0, 0], cells[-1, -1, -1] = 1, kinds - 1
    return cells


def nbt(root, name="", byteorder="big"):
    file = io.BytesIO()
    nbtlib.File(root, root_name=name).write(file, byteorder)
    return file.getvalue()


def zipped(data):
    return gzip.compress(data, 6, mtime=0)


def named(kind, name, payload=b""):
    """One tag of a compound, for what nbtlib would not write."""
    return struct.pack(">BH", kind, len(name)) + name.encode() + payload


def byte_array(values):
    return ByteArray(np.frombuffer(bytes(values), np.int8))


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def yzx(cells):
    width, height, length = cells.shape
    return [int(cells[x, y, z]) for y in range(height) for z in range(length) for x in range(width)]


def sides(size):
    return {name: Short.from_unsigned(side) for name, side in zip(("Width", "Height", "Length"), size, strict=True)}


def sponge(cells, states=STATES, version=2, numbers=None):
    numbers = numbers or range(len(states))
    palette = Compound({state: Int(number) for state, number in zip(states, numbers, strict=True)})
    data = byte_array(b"".join(varint(numbers[cell]) for cell in yzx(cells)))
    root = sides(cells.shape) | ({"Version": Int(version), "DataVersion": Int(3465)} if version > 1 else {})
    if version < 3:
        return root | {"Palette": palette, "BlockData": data}
    return {"Schematic": Compound(root, Blocks=Compound(Palette=palette, Data=data))}


def schematic(ids, data):
    blocks = byte_array(number & 255 for number in yzx(ids))
    return sides(ids.shape) | {"Materials": String("Alpha"), "Blocks": blocks, "Data": byte_array(yzx(data))}


def state_tags(states):
    tags = []
    for state in states:
        name, _, rest = state.rstrip("]").partition("[")
        properties = {key: String(value) for key, value in (pair.split("=") for pair in rest.split(",") if pair)}
        tags.append(Compound({"Name": String(name)} | ({"Properties": Compound(properties)} if properties else {})))
    return List[Compound](tags)


def xyz(values):
    return Compound(zip("xyz", map(Int, values), strict=True))


def region(cells, states=STATES, position=(0, 0, 0), signs=(1, 1, 1)):
    bits = max(2, (len(states) - 1).bit_length())
    stream = sum(number << bits * place for place, number in enumerate(yzx(cells)))
    words = np.frombuffer(stream.to_bytes(-(-cells.size * bits // 64) * 8, "little"), "<i8")
    size = xyz(np.multiply(cells.shape, signs).tolist())
    return Compound(
        Position=xyz(position), Size=size, BlockStatePalette=state_tags(states), BlockStates=LongArray(words)
    )


def litematic(*regions):
    listed = Compound({f"region {number}": tags for number, tags in enumerate(regions)})
    return {"Version": Int(6), "MinecraftDataVersion": Int(3465), "Regions": listed}


def block(position, state, state_first=False, **more):
    tags = [("pos", List[Int](position)), ("state", Int(state))]
    return Compound(tags[::-1] if state_first else tags, **more)


def structure_block(cells, states=STATES):
    blocks = List[Compound](block(cell, cells[cell]) for cell in np.ndindex(cells.shape))
    return {"size": List[Int](cells.shape), "blocks": blocks, "palette": state_tags(states), "DataVersion": Int(3465)}


def mts_header(size, names, version=4):
    chances = bytes([127] * size[1] if version >= 3 else [])
    listed = b"".join(struct.pack(">H", len(name.encode())) + name.encode() for name in names)
    return b"MTSM" + struct.pack(">4H", version, *size) + chances + struct.pack(">H", len(names)) + listed


def mts_nodes(cells, param2):
    order = [(x, y, z) for z, y, x in itertools.product(*map(range, cells.shape[::-1]))]
    ids = b"".join(struct.pack(">H", cells[cell]) for cell in order)
    return ids + bytes([64] * cells.size) + bytes(int(param2[cell]) for cell in order)


def mts(cells, names, param2=None, version=4):
    nodes = mts_nodes(cells, np.zeros_like(cells) if param2 is None else param2)
    return mts_header(cells.shape, names, version) + zlib.compress(nodes)


def ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def chunk(name, content):
    return name.encode() + ints(len(content), 0) + content


def vox(*chunks):
    return b"VOX " + ints(150) + b"MAIN" + ints(0, sum(map(len, chunks))) + b"".join(chunks)


def model(size, *voxels):
    return chunk("SIZE", ints(*size)) + chunk("XYZI", ints(len(voxels)) + b"".join(map(bytes, voxels)))


def attributes(values):
    texts = [str(text).encode() for pair in values.items() for text in pair]
    return ints(len(values)) + b"".join(ints(len(text)) + text for text in texts)


def transform(number, child, *frames, layer=-1, **own):
    frames = frames or ({},)
    listed = b"".join(map(attributes, frames))
    return chunk("nTRN", ints(number) + attributes(own) + ints(child, -1, layer, len(frames)) + listed)


def group(number, *children, **own):
    return chunk("nGRP", ints(number) + attributes(own) + ints(len(children), *children))


def shape(number, *frames):
    """Each frame is a model, or a model and its attributes."""
    pairs = [frame if isinstance(frame, tuple) else (frame, {}) for frame in frames]
    return chunk("nSHP", ints(number, 0, len(pairs)) + b"".join(ints(model) + attributes(own) for model, own in pairs))


def layer(number, **own):
    return chunk("LAYR", ints(number) + attributes(own) + ints(-1))


def scene(*places):
    """A graph that shows model 0 with each of these frames."""
    children = range(3, 3 + len(places))
    nodes = [transform(number, 2, frame) for number, frame in zip(children, places, strict=True)]
    return b"".join([transform(0, 1), group(1, *children), shape(2, 0), *nodes])


def samples():
    """A small, sound file of each format, by its name."""
    cells = lopsided()
    voxels = [(*cell, cells[cell]) for cell in np.ndindex(cells.shape) if cells[cell]]
    return {
        "a.vox": vox(
            model(cells.shape, *voxels), scene({}, {"_t": "9 1 2", "_r": 17}), chunk("RGBA", bytes(range(256)) * 4)
        ),
        "a.schem": zipped(nbt(sponge(cells, version=3))),
        "a.schematic": zipped(nbt(schematic(cells, cells), "Schematic")),
        "a.litematic": zipped(nbt(litematic(region(cells), region(cells, position=(9, 1, 2), signs=(-1, 1, -1))))),
        "a.nbt": zipped(nbt(structure_block(cells))),
        "a.mts": mts(cells, ["air", "default:stone", "stairs:stair_wood", "default:dirt"], cells),
    }
