"""Draw the block textures, the icons and the HUD font. Run it after changing anything in scripts/art/."""

import argparse
import json
from pathlib import Path

from art import (
    cracks,
    crops,
    doors,
    dyed,
    fittings,
    font,
    food,
    furniture,
    glassy,
    ground,
    leaves,
    masonry,
    materials,
    meters,
    plants,
    props,
    relics,
    rock,
    ruby,
    saplings,
    sea,
    stonework,
    tools,
    wood,
)
from art.tile import Tile
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
NATURAL = crops, ground, leaves, plants, rock, saplings, sea
BUILT = doors, dyed, fittings, furniture, glassy, masonry, props, relics, stonework, wood
ICONS = cracks, food, materials, meters, tools


def write_pictures(folder: Path, pictures: dict[str, Tile]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, tile in pictures.items():
        Image.fromarray(tile).save(folder / f"{name}.png", optimize=True)


def write_font(folder: Path) -> None:
    pixels, spans = font.atlas()
    Image.fromarray(pixels).save(folder / "font.png", optimize=True)
    metrics = json.dumps({"height": font.HEIGHT, "glyphs": spans}, ensure_ascii=False)
    (folder / "font.json").write_text(metrics + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT, metavar="DIR", help="default: the repository")
    out = parser.parse_args().out
    for module in NATURAL + BUILT:
        write_pictures(out / "assets" / "textures", module.textures())
    for module in ICONS:
        write_pictures(out / "assets" / "icons", module.icons())
    write_pictures(out / "examples" / "ruby", ruby.pictures())
    write_font(out / "assets")


if __name__ == "__main__":
    main()
