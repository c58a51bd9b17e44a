"""`ecsworld inspect`: describes a model."""

import json
import textwrap
from pathlib import Path
from typing import Any

from ecsworld.errors import printable
from ecsworld.gltf import describe, load_model

_COUNTED = ("primitives", "primitive"), ("triangles", "triangle"), ("vertices", "vertex")


def run_inspect(model: Path, as_json: bool) -> None:
    facts = describe(load_model(model))
    if as_json:
        # ASCII only, so that no name can reach a terminal as a control code.
        print(json.dumps(facts, indent=2).replace("\x7f", "\\u007f"))
        return
    box = facts["bounds_posed"]
    size = " x ".join(f"{high - low:.4g}" for low, high in zip(box["min"], box["max"], strict=True))
    rows: dict[str, list[Any]] = {
        "File": [facts["file"]],
        "Made with": [facts["generator"]],
        "Copyright": [facts["copyright"]],
        "Size": [f"{size} m (x, y, z), with its lowest point at y = {round(box['min'][1], 3) + 0:.4g}"],
        "Geometry": [", ".join(f"{facts[key]:,} {one if facts[key] == 1 else key}" for key, one in _COUNTED)],
        "Materials": [_material(material) for material in facts["materials"]],
        "Images": [f"{image['width']}x{image['height']} {image['name']}" for image in facts["images"]],
        "Animations": [f"{clip['name'] or n} ({clip['duration']:.2f} s)" for n, clip in enumerate(facts["animations"])],
        "Variants": facts["variants"],
        "Lights": [f"{light['kind']} {light['name']}" for light in facts["lights"]],
        "Nodes": _listed(facts["nodes"]),
        "Extensions": [name for name in facts["extensions_used"] if name not in facts["extensions_unsupported"]],
        "Unsupported": facts["extensions_unsupported"],
        "Not used": facts["unused"],
        "Warnings": facts["warnings"],
    }
    for title, lines in rows.items():
        for number, line in enumerate(filter(None, lines)):
            print(f"{'' if number else title:<13}{printable(line)}")


def _listed(names: list[str]) -> list[str]:
    text = ", ".join(map(printable, filter(None, names)))
    return textwrap.wrap(text, 100, max_lines=8, placeholder=" ... (--json lists all)", break_on_hyphens=False)


def _material(material: dict[str, Any]) -> str:
    traits = [material["alpha_mode"], *(key.replace("_", "-") for key in ("double_sided", "unlit") if material[key])]
    maps = f"; maps: {', '.join(material['textures'])}" if material["textures"] else ""
    return f"{material['name'] or '(no name)'}: {', '.join(traits)}{maps}"
