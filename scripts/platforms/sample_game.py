"""A small game that uses every kind of file that an export must find, among files that it must leave."""

import json
import shutil
import struct
import wave
from pathlib import Path

from PIL import Image

from ecsworld.props.models.bundled import FOLDER

SECRET = "never-in-an-export"
_SCENE = """\
requires = ["tally"]

[world]
seed = 0
time = "10:00"

[player]
look_at = "sheep"

[[props]]
name = "sheep"
model = "models/sheep.glb"
position = [0, -5]
height = 1.5

[[props]]
model = {outside}
position = [3, -6]
height = 1.5
"""
_PLUGIN = '''\
"""Counts its starts, and says what it sees in lines that begin with "sample"."""

import colorsys
import logging
import os
import wave
from dataclasses import dataclass
from pathlib import Path

from ecsworld import Blocks, Sounds, Stage, Started, Voxels
from ecsworld.components import Material, Prop, RigidBody, SubChunkMesh, Transform
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.screen import Screen

HERE = Path(__file__).parent
log = logging.getLogger("ecsworld.sample")


@dataclass
class Tally:
    starts: int = 0


@dataclass
class Pet:
    pass


def start(world, event):
    world.resource(Tally).starts += 1
    log.info("sample start %d", world.resource(Tally).starts)
    world.resource(Sounds).play(HERE / "sounds" / f"{'bell'}.wav")
    if event.first_time:
        red = Material(colorsys.hsv_to_rgb(0, 1, 1))
        world.spawn(Pet(), Prop(HERE / "models" / "pet.glb"), Transform((-3, 68, -6)), red, RigidBody())
        world.resource(Voxels).set((1, 70, -9), "marker")


def watch(world, dt, seen=set()):
    for name, done in ("terrain", world.query(SubChunkMesh)), ("loaded", not world.resource(PendingWork).total):
        if done and name not in seen and (seen or name == "terrain"):
            seen.add(name)
            log.info("sample %s", name)
    if "loaded" in seen and "SAMPLE_QUITS" in os.environ:
        world.resource(Screen).closing = True


def setup(app):
    if "SAMPLE_FAILS" in os.environ:
        raise RuntimeError("the sample was told to fail")
    log.info("sample parts %s", " ".join(app.plugins))
    app.resource(Blocks).add("marker")
    app.add_component(Pet)
    app.add_resource(Tally(), saved=True)
    app.on(Started, start)
    app.add_system(watch, Stage.UI)
'''


def write_sample_game(folder: Path, spell=str) -> Path:
    """Returns the project's folder. `spell` gives a path as the exporting system writes it."""
    project, outside = folder / "project", folder / "downloads" / "animal.gltf"
    for each in (project / "models", project / "sounds", project / ".git", outside.parent):
        each.mkdir(parents=True)
    for name in ("sheep.glb", "pet.glb"):
        shutil.copyfile(FOLDER / "sheep.glb", project / "models" / name)
    _unpack(FOLDER / "sheep.glb", outside)
    Image.new("RGB", (16, 16), "magenta").save(project / "marker.png")
    with wave.open(str(project / "sounds" / "bell.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    for path in (project / ".env", project / ".git" / "config", project / "notes.txt", outside.with_name("tax.txt")):
        path.write_text(SECRET, encoding="ascii")
    (project / "scene.toml").write_text(_SCENE.format(outside=json.dumps(spell(outside))), encoding="utf-8")
    (project / "tally.py").write_text(_PLUGIN, encoding="utf-8")
    return project


def _unpack(glb: Path, gltf: Path) -> None:
    data = glb.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])
    document["buffers"][0]["uri"] = gltf.with_suffix(".bin").name
    gltf.write_text(json.dumps(document), encoding="utf-8")
    gltf.with_suffix(".bin").write_bytes(data[28 + length :])
