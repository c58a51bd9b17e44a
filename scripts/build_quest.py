"""Write the models of the quest example. Run it after changing anything in scripts/quest/ or scripts/demo/."""

import argparse
from pathlib import Path

from quest import goblin, keep, keeper, knight, things

MODELS = Path(__file__).resolve().parent.parent / "examples" / "quest" / "models"
BUILDERS = (knight.knight, goblin.goblin, keeper.keeper, things.barrel, things.gate, things.chest, keep.keep)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=MODELS, metavar="DIR", help="default: examples/quest/models/")
    out = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    for build in BUILDERS:
        build().write(out)


if __name__ == "__main__":
    main()
