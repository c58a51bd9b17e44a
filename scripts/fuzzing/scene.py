"""Damaged scene files, which are read, spawned and played."""

import copy
import datetime
import shutil
import tomllib
from pathlib import Path
from random import Random
from typing import Any

import tomlkit
from gltf_fixtures import everything, solid

from ecsworld import EcsworldError, Region
from ecsworld.launch import Launch
from ecsworld.paths import ASSETS
from ecsworld.scene.checks.model_checks import check_props
from ecsworld.scene.entities.open_scene import OpenScene
from fuzzing import mod, playing
from fuzzing.cases import Outcome, is_safe_line, small_files
from fuzzing.mutating import Values, damaged, how_many

OWN = Path(__file__).with_name("scene.toml")
_FACES = [f"sky/{face}.png" for face in ("px", "nx", "py", "ny", "pz", "nz")]
_ODD = (datetime.time(23, 59, 59), datetime.datetime(1, 1, 1), "24:00", "#fff", "void", "models", "fence", _FACES)
_TOKENS = (
    *(
        "[",
        "]",
        "{",
        "}",
        '"',
        "'",
        '"""',
        "\\",
        "=",
        ".",
        ",",
        "#",
        "\r",
        "\n",
        "\t",
        "\xa0",
        "\ufeff",
        "\x1a",
        "\u2028",
    ),
    *("\n[[props]]\n", "\n[props]\n", "\n[[props.components]]\n", "\n[world.time]\n", "\nprops = []\n", "\\ud800"),
    *("[" * 400, "{a=" * 400, "a." * 3000, "9" * 5000, "0x" + "f" * 5000, "e999", " " * 50_000, '"\\' * 9000),
)
_NESTED = ("[" * 300 + "]" * 300, "{a=" * 150 + "1" + "}" * 150, "{" + "a." * 2000 + "a=1}", "0x" + "f" * 5000)
_ENCODINGS = ("utf-8",) * 20 + ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "shift_jis")


def furnish(folder: Path) -> None:
    """Puts there the files that the scenes name."""
    shutil.copytree(ASSETS / "demo" / "models", folder / "models")
    everything().write(folder / "models" / "figure.glb")
    Region((3, 2, 2), "oak_stairs").save(folder / "models" / "hut.schem")
    (folder / "sky").mkdir()
    for face in _FACES:
        (folder / face).write_bytes(solid((90, 140, 220)))


class Cases:
    def __init__(self, folder: Path, corpus: Path | None) -> None:
        furnish(folder)
        self.path = folder / "scene.toml"
        paths = OWN, ASSETS / "demo" / "scene.toml", *small_files(corpus, ".toml")
        self._documents = [tomllib.loads(path.read_text("utf-8")) for path in paths]
        self._values = Values(self._documents, _ODD)

    def make(self, luck: Random) -> bytes:
        document = copy.copy(self._documents[0] if luck.random() < 0.9 else luck.choice(self._documents))
        for name in ("world", "player"):
            if luck.random() < 0.1:
                document.pop(name, None)
        if len(props := document.get("props", [])) > 4:
            start = luck.randrange(len(props))
            document |= {"props": props[start : start + 3], "lights": []}
        roll = luck.random()
        text = tomlkit.dumps(_without_none(self._values.changed(document, luck) if roll < 0.8 else document))
        for _ in range(how_many(luck) if 0.75 < roll < 0.95 else 0):
            text = _mistyped(text, luck)
        text = text.replace("\n", luck.choice(("\n", "\n", "\r\n", "\r")))
        data = text.encode(luck.choice(_ENCODINGS), "backslashreplace")
        return damaged(data, luck) if roll >= 0.95 else data

    def check(self, drawn: bool) -> Outcome:
        # A save holds parts of the scene's tables.
        (world := self.path.with_suffix(".world")).unlink(missing_ok=True)
        try:
            app = playing.built(Launch(scene=self.path, world=world, plugins=[mod.named]), drawn)
        except EcsworldError as error:
            assert all(is_safe_line(line) and self.path.name in line for line in str(error).split("\n")), error
            return "refused"
        with playing.played(app, drawn):
            if drawn:
                problems = check_props(app.resource(OpenScene).scene, {})
                assert all(is_safe_line(problem) for problem in problems)
        return "loaded"


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value if item is not None] if isinstance(value, list) else value


def _mistyped(text: str, luck: Random) -> str:
    lines = text.split("\n")
    line = lines.pop(row := luck.randrange(len(lines)))
    at, (key, equals, value) = luck.randint(0, len(line)), line.partition(" = ")
    match luck.randrange(6):
        case 0:
            lines.insert(luck.randint(0, len(lines)), line)
        case 1:
            lines.insert(row, line[:at] + line[at + 1 :])
        case 2:
            lines.insert(row, f"{key}{equals}{luck.choice(_NESTED)}")
        case 3:
            lines.insert(
                row, key + equals + value.replace("/", "\\").replace(",", ",\n").replace('"', "", 2 * (at % 2))
            )
        case _:
            lines.insert(row, line[:at] + luck.choice(_TOKENS) + line[at:])
    return "\n".join(lines)
