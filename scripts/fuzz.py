"""Gives a reader damaged files, and reports any outcome but success or a clear error.

    python scripts/fuzz.py gltf|scene|save|structure [--minutes 10] [--seed N] [--memory MB] [--corpus DIR]

What loads is played too, because the kernels check no bounds. It needs Linux and the dev extra.
"""

import argparse
import importlib
import logging
import os
import sys
import tempfile
from pathlib import Path

from fuzzing.cases import Target
from fuzzing.running import Limits, fuzz, play


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reader", choices=("gltf", "scene", "save", "structure"))
    parser.add_argument("--minutes", type=float, default=10, help="of the worker's CPU time (default: 10)")
    parser.add_argument("--cases", type=int, default=sys.maxsize, help="stops after this many")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same cases (default: 0)")
    parser.add_argument("--memory", type=int, default=2048, metavar="MB", help="a case may add (default: 2048)")
    parser.add_argument("--seconds", type=float, default=15, help="of CPU time make a case a hang (default: 15)")
    parser.add_argument("--corpus", type=Path, metavar="DIR", help="has more files to start from")
    parser.add_argument("--out", type=Path, default=Path("build/findings"), metavar="DIR", help="gets the findings")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="runs one finding again, in this process")
    options = parser.parse_args()
    if options.corpus is not None and not options.corpus.is_dir():
        parser.error(f"there is no folder {options.corpus}")

    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    logging.getLogger().addHandler(logging.NullHandler())
    with tempfile.TemporaryDirectory(prefix="ecsworld-fuzz-") as folder:
        # A world that cannot be saved is rescued to the data folder, which must not be the user's.
        os.environ["ECSWORLD_HOME"] = folder
        # Each further thread would reserve memory, and spend CPU time in waiting.
        os.environ.update(LP_NUM_THREADS="0", OPENBLAS_NUM_THREADS="1")
        from ecsworld.warmup import warm_up

        if options.reader != "structure":  # It runs no kernel.
            warm_up()
        target: Target = importlib.import_module(f"fuzzing.{options.reader}").Cases(Path(folder), options.corpus)
        if options.replay is not None:
            print(play(target, options.replay.read_bytes(), drawn=True))
            return 0
        limits = Limits(60 * options.minutes, options.cases, options.seconds, options.memory << 20)
        tally = fuzz(target, options.seed, limits, options.out)
    print(f"{options.reader}, seed {options.seed}: {tally}")
    return int(bool(tally.findings))


if __name__ == "__main__":
    sys.exit(main())
