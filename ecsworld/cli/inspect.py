"""`ecsworld inspect`: describes a model or a structure."""

import json
import textwrap
from pathlib import Path
from typing import Any

from ecsworld.errors import printable
from ecsworld.voxel.structures.suffixes import is_structure

_FORMATS = {
    "vox": "MagicaVoxel",
    "sponge": "Sponge schematic",
    "schematic": "Legacy schematic, with numeric ids",
    "litematic": "Litematica",
    "structure": "Minecraft structure",
    "mts": "Luanti schematic",
}
_COUNTED = ("primitives", "primitive"), ("triangles", "triangle"), ("vertices", "vertex")


def run_inspect(path: Path, as_json: bool) -> None:
    facts_of, rows_of = (_structure_facts, _structure_rows) if is_structure(path) else (_model_facts, _model_rows)
    facts = facts_of(path)
    if as_json:
        # ASCII only, so that no name can reach a terminal as a control code.
        print(json.dumps(facts, indent=2).replace("\x7f", "\\u007f"))
        return
    for title, lines in ({"File": [str(path)]} | rows_of(facts)).items():
        for number, line in enumerate(filter(None, lines)):
            print(f"{'' if number else title:<13}{printable(line)}")


def _structure_facts(path: Path) -> dict[str, Any]:
    # Each kind of file imports only what it needs.
    from ecsworld.cli.progress import progress_bar
    from ecsworld.voxel.structures.converting.blocks import substitutes_of
    from ecsworld.voxel.structures.formats.reading import read_structure
    from ecsworld.voxel.structures.formats.summary import summarize

    with progress_bar(printable(f"Reading {path.name}")) as progress:
        structure = read_structure(path, progress)
        return summarize(structure) | {"substitutes": substitutes_of(structure)}


def _structure_rows(facts: dict[str, Any]) -> dict[str, list[Any]]:
    return {
        "Format": [_FORMATS[facts["format"]]],
        "Size": ["{:,} x {:,} x {:,} blocks (x, y, z)".format(*facts["size"])],
        "Blocks": [f"{facts['cells']:,}, of {facts['kinds']:,} kind{'s' * (facts['kinds'] != 1)}"],
        "Centre": ["{:g}, {:g}, {:g} from its low corner".format(*facts["centre"])],
        "Substitutes": [f"{name} -> {ours}" for name, ours in facts["substitutes"].items()],
    }


def _model_facts(path: Path) -> dict[str, Any]:
    from ecsworld.cli.parsing import parse_model
    from ecsworld.gltf import describe, load_model

    return describe(load_model(parse_model(path)))


def _model_rows(facts: dict[str, Any]) -> dict[str, list[Any]]:
    box = facts["bounds_posed"]
    size = " x ".join(f"{high - low:.4g}" for low, high in zip(box["min"], box["max"], strict=True))
    return {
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


def _listed(names: list[str]) -> list[str]:
    text = ", ".join(map(printable, filter(None, names)))
    return textwrap.wrap(text, 100, max_lines=8, placeholder=" ... (--json lists all)", break_on_hyphens=False)


def _material(material: dict[str, Any]) -> str:
    traits = [material["alpha_mode"], *(key.replace("_", "-") for key in ("double_sided", "unlit") if material[key])]
    maps = f"; maps: {', '.join(material['textures'])}" if material["textures"] else ""
    return f"{material['name'] or '(no name)'}: {', '.join(traits)}{maps}"
