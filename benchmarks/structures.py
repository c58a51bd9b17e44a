"""Times the structure readers and writers on the largest files that are allowed, and on the worst that are not.

    python benchmarks/structures.py [--memory MB] [NAME...]

Each file is read in a process of its own, under a cap on its address space. Times are CPU time, and memory is what the
peak adds to that of the imports. It needs Linux.
"""

import argparse
import multiprocessing
import resource
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import nbtlib
import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

import structure_files as files
from structure_files import named, nbt, zipped

from ecsworld.errors import EcsworldError
from ecsworld.voxel.structures.formats import limits, vox_scene
from ecsworld.voxel.structures.formats.nbt import MAX_KEPT_TAGS, MAX_TAGS
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.sponge import write_sponge
from ecsworld.voxel.structures.formats.vox import write_vox
from ecsworld.voxel.structures.structure import ForeignBlock, Structure

LARGEST = (512, 256, 512)
ONE = np.ones((1, 1, 1), int)
DOT = files.model((1, 1, 1), (0, 0, 0, 1))


def runs(kinds: int) -> np.ndarray:
    """The largest box, all filled, in runs of 32 cells."""
    return np.random.default_rng(1).integers(1, kinds, limits.MAX_CELLS // 32, np.uint16).repeat(32)


def built(names: list[str], size: tuple[int, int, int] = LARGEST) -> Structure:
    return Structure("sponge", runs(len(names)).reshape(size), [ForeignBlock(name) for name in names])


def blocks(count: int) -> list[str]:
    return [f"mod:block_{number}" for number in range(count)]


def colors() -> Structure:
    return built([f"#{number:06x}" for number in range(256)])


def schematic() -> bytes:
    ids = runs(256).astype(np.uint8)
    return zipped(nbt(files.sides(LARGEST) | {"Blocks": files.byte_array(ids), "Data": files.byte_array(ids & 15)}))


def litematic() -> bytes:
    # Nine bits a cell, so that 64 cells fill nine words.
    words = np.random.default_rng(1).integers(0, 2**63, (limits.MAX_CELLS // 64 // 32, 9)).repeat(32, axis=0)
    region = files.region(ONE, blocks(512))
    region.update(Size=files.xyz(LARGEST), BlockStates=nbtlib.LongArray(words.ravel()))
    return zipped(nbt(files.litematic(region)))


def structure_block(side: int = 208) -> bytes:
    plain = np.frombuffer(nbt(files.block((0, 0, 0), 1))[3:], np.uint8)
    rows = np.tile(plain, (side**3, 1))
    rows[:, [14, 18, 22]] = np.indices((side,) * 3, np.uint8).reshape(3, -1).T
    return with_list({"palette": files.state_tags(files.STATES)}, "blocks", side**3, rows.tobytes())


def mts() -> bytes:
    nodes = runs(200).astype(">u2").tobytes() + bytes(limits.MAX_CELLS) + runs(24).astype(np.uint8).tobytes()
    return files.mts_header(LARGEST, blocks(200)) + zlib.compress(nodes)


def with_list(root: dict, name: str, count: int, items: bytes, kind: int = 10) -> bytes:
    return zipped(nbt(root)[:-1] + named(9, name, struct.pack(">BI", kind, count)) + items + b"\0")


def repeated(name: str, count: int, item: bytes, kind: int = 10) -> bytes:
    root = {key: tag for key, tag in files.structure_block(ONE).items() if key != name}
    return with_list(root, name, count, item * count, kind)


def bomb() -> bytes:
    """Its gzip members inflate to 10 GiB."""
    return zipped(named(10, "") + named(7, "a", b"\x7f\xff\xff\xff")) + zipped(bytes(1 << 24)) * 640


def instances(levels: int, model: bytes = DOT) -> bytes:
    return files.vox(model, *(files.group(n, n + 1, n + 1) for n in range(levels)), files.shape(levels, 0))


def many_nodes() -> bytes:
    return files.vox(DOT, files.scene(*({"_t": f"{n % 300} {n // 300} 0", "_r": 17} for n in range(NODES))))


def every_block() -> bytes:
    count = limits.MAX_BLOCKS + 1
    return zipped(nbt(files.sponge(np.arange(count).reshape(-1, 1, 1), [f"{name}[a=b,c=d]" for name in blocks(count)])))


NODES = vox_scene.MAX_NODES // 2 - 2
CUBE = files.model((64,) * 3, *((*cell, 1) for cell in np.ndindex(64, 64, 64)))
WITH_DATA = nbt(files.block((0, 0, 0), 1, nbt=nbtlib.Compound()))[3:]
READ: dict[str, Callable[[], bytes]] = {
    "largest .vox": lambda: write_vox(colors()),
    "largest .schem, 100 blocks": lambda: write_sponge(built(blocks(100))),
    "largest .schem, 65,534 blocks": lambda: write_sponge(built(blocks(limits.MAX_BLOCKS + 1))),
    "flattest .schem": lambda: write_sponge(built(blocks(100), (8192, 1, 8192))),
    "largest .schematic": schematic,
    "largest .litematic": litematic,
    "largest .nbt, 9 million cells": structure_block,
    "largest .mts": mts,
    "most instances in a .vox": many_nodes,
    "most voxels in instances": lambda: instances(9, CUBE),
    "most regions": lambda: zipped(nbt(files.litematic(*[files.region(ONE, files.STATES[:2])] * 10_000))),
    "most entities": lambda: repeated("entities", MAX_TAGS - 100, b"\0"),
    "longest palette": lambda: repeated("palette", MAX_KEPT_TAGS - 100, b"\0\0\0\0\0", 9),
    "inflates to 10 GiB": bomb,
    "300 million entities": lambda: repeated("entities", 300_000_000, b"\0"),
    "80 million tags in a compound": lambda: with_list({}, "a", 1, named(1, "", b"\0") * 80_000_000 + b"\0"),
    "too many blocks with data": lambda: repeated("blocks", 200_000, WITH_DATA),
    "too many different blocks": every_block,
    "2**100 instances": lambda: instances(100),
    "two voxels a million apart": lambda: files.vox(DOT, files.scene({}, {"_t": "1000000 0 0"})),
}
WRITE = {"writing .schem": (write_sponge, lambda: built(blocks(300))), "writing .vox": (write_vox, colors)}


def megabytes(field: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) >> 10


def measure(name: str, path: Path, memory: int) -> None:
    source = WRITE[name][1]() if name in WRITE else None
    resource.setrlimit(resource.RLIMIT_AS, (megabytes("VmSize") + memory << 20,) * 2)
    before, began = megabytes("VmRSS"), time.process_time()
    try:
        outcome = f"{len(WRITE[name][0](source)):,} bytes" if source else f"read {read_structure(path).cells.shape}"
    except EcsworldError as error:
        outcome = str(error).removeprefix(f"{path}: ")[:70]
    seconds, size = time.process_time() - began, "" if source else f"{path.stat().st_size / 1e6:.2f}"
    print(f"| {name} | {size} | {seconds:.2f} | {megabytes('VmHWM') - before} | {outcome} |", flush=True)


def make(name: str, path: Path) -> None:
    path.write_bytes(READ[name]() if name in READ else b"")


def in_a_process(work: Callable[..., None], *arguments: object) -> None:
    child = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(f"{arguments[0]} failed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="runs only the cases whose names hold one of these")
    parser.add_argument("--memory", type=int, default=1024, metavar="MB", help="a case may add (default: 1024)")
    options = parser.parse_args()
    print("| Case | File (MB) | Seconds | Memory (MiB) | Outcome |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for name in [*READ, *WRITE]:
            if any(wanted in name for wanted in options.names or [""]):
                in_a_process(make, name, Path(folder, "case"))
                in_a_process(measure, name, Path(folder, "case"), options.memory)


if __name__ == "__main__":
    main()
