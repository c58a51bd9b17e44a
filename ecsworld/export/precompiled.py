"""The compiled kernels that an export carries: a set for each level of processor, and not for the author's own."""

import os
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

_V2 = ("cx16", "sahf", "popcnt", "sse3", "ssse3", "sse4.1", "sse4.2")
_V3 = (*_V2, "avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")
_X86 = {"x86-64-v3": _V3, "x86-64-v2": _V2}
_OTHERS = {"generic": ("neon",)}


def usable_targets() -> dict[str, dict[str, str]]:
    """The processors whose code this one runs, the fastest first, each with the variables that make numba target it."""
    from llvmlite import binding

    targets = _X86 if binding.get_process_triple().startswith("x86_64") else _OTHERS
    present = binding.get_host_cpu_features() if targets is _X86 else {"neon": True}
    return {
        name: {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ",".join(f"+{feature}" for feature in features)}
        for name, features in targets.items()
        if all(map(present.get, features))
    }


def pack_kernels(compiled: Path, carried: Path, target: str, version: str) -> None:
    """`version` changes whenever the kernels do, so that the player's cache of an earlier export is not used."""
    carried.mkdir(exist_ok=True)
    with ZipFile(carried / f"{target}.{version}.zip", "w", ZIP_DEFLATED) as archive:
        # The marks of the finished groups come last, in case the game is ended while it unpacks them.
        for file in [*compiled.glob("*/*.nb[ic]"), *compiled.glob("*.done")]:
            archive.write(file, file.relative_to(compiled))


def use_kernels(carried: Path, cache: Path) -> None:
    """Unpacks the best set that this processor runs in the player's cache. Call it before numba is imported.

    If there is none, or there is no room, the kernels are compiled as on any first start.
    """
    sets = {path.name.partition(".")[0]: path for path in carried.glob("*.zip")}
    usable = usable_targets()
    target = next(filter(sets.__contains__, usable), None)
    name = sets[target].stem if target else f"native{min(sets.values()).suffixes[0]}"
    os.environ.update(usable[target] if target else {}, ECSWORLD_CACHE_DIR=str(cache / "kernels" / name))
    os.environ["NUMBA_CACHE_DIR"] = str(cache / "numba")  # Plugins' own kernels would be cached in the game's folder.
    from ecsworld.jit import cache_folder

    folder = cache_folder()
    if target is not None:
        with suppress(OSError), ZipFile(sets[target]) as archive:
            for member in archive.namelist():
                if not (file := folder / member).exists():
                    file.parent.mkdir(exist_ok=True)
                    (draft := file.with_name(f"{file.name}.{os.getpid()}")).write_bytes(archive.read(member))
                    draft.replace(file)
