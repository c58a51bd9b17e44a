"""Draw the built-in block textures and the HUD font. Run it after changing anything in scripts/art/."""

import argparse
import json
from pathlib import Path

from art import (
    crops,
    doors,
    dyed,
    fittings,
    font,
    furniture,
    glassy,
    ground,
    leaves,
    masonry,
    plants,
    props,
    relics,
    rock,
    saplings,
    sea,
    stonework,
    wood,
)
from PIL import Image

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def write_textures(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    natural = crops, ground, leaves, plants, rock, saplings, sea
    built = doors, dyed, fittings, furniture, glassy, masonry, props, relics, stonework, wood
    for module in natural + built:
        for name, tile in module.textures().items():
            Image.fromarray(tile).save(folder / f"{name}.png", optimize=True)


def write_font(folder: Path) -> None:
    pixels, spans = font.atlas()
    Image.fromarray(pixels).save(folder / "font.png", optimize=True)
    metrics = json.dumps({"height": font.HEIGHT, "glyphs": spans}, ensure_ascii=False)
    (folder / "font.json").write_text(metrics + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ASSETS, metavar="DIR", help="default: assets/")
    out = parser.parse_args().out
    write_textures(out / "textures")
    write_font(out)


if __name__ == "__main__":
    main()
