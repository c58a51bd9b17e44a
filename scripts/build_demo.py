"""Write the built-in models: the demo's, and the hero. Run it after changing anything in scripts/demo/."""

import argparse
from pathlib import Path

from demo import hero, houses, lane, sheep, windmill, yard

MODELS = Path(__file__).resolve().parent.parent / "assets" / "demo" / "models"
BUILDERS = (
    houses.cottage,
    houses.townhouse,
    windmill.windmill,
    sheep.sheep,
    hero.hero,
    lane.lane,
    yard.well,
    yard.lantern_post,
    yard.fence,
    yard.cart,
    yard.barrels,
    yard.haystack,
    yard.garden,
    yard.smoke,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=MODELS, metavar="DIR", help="default: assets/demo/models/")
    out = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    for build in BUILDERS:
        build().write(out)


if __name__ == "__main__":
    main()
