"""Damaged models, which are loaded, posed and collided with."""

import json
import struct
import zlib
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from gltf_fixtures import assert_sound, data_uri, pack_glb

from ecsworld import App, Vec3
from ecsworld.components import Animation, Prop, Transform
from ecsworld.gltf import ModelError, describe, load_model
from ecsworld.launch import Launch
from ecsworld.physics.bvh import build_bvh
from ecsworld.physics.shapes import CollisionShape, CollisionShapes
from ecsworld.props.models.prepared import PreparedModel, prepare
from ecsworld.props.poses import PoseTable
from fuzzing import playing
from fuzzing.cases import Outcome, is_safe_line
from fuzzing.gltf_seeds import built_seeds, file_seeds
from fuzzing.mutating import Values, damaged, how_many, overwritten

_ODD = ("data:", "data:;base64,A", "MAT2", "CUBICSPLINE", {"index": 0}, 5121, 5126)
_TOKENS = (b"[" * 2000, b"9" * 5000, b"e999", b"\xef\xbb\xbf", b"\\ud800", b"NaN", b'"', b"\0\0\0\0JSON")


class Cases:
    def __init__(self, folder: Path, corpus: Path | None) -> None:
        self.path = folder / "model.glb"
        self._groups = built_seeds(), list(file_seeds(corpus))
        self._values = Values((seed.root for group in self._groups for seed in group), _ODD)

    def make(self, luck: Random) -> bytes:
        root, blob = luck.choice(luck.choices(self._groups, (3, 1))[0])
        roll = luck.random()
        if roll < 0.45:
            blob = _with_damaged_views(root, blob, luck)
        if 0.35 < roll < 0.93:
            root = self._values.changed(root, luck)
        data = pack_glb(root, blob) if luck.random() < 0.9 else _as_text(root, blob, luck)
        return damaged(data, luck, _TOKENS) if roll >= 0.93 else data

    def check(self, drawn: bool) -> Outcome:
        try:
            model = load_model(self.path)
        except ModelError as error:
            assert is_safe_line(error) and self.path.name in str(error)
            _refuse_exhaustion(str(error))
            return "refused"
        _refuse_exhaustion(" ".join(model.warnings))
        assert_sound(model)
        json.dumps(describe(model), allow_nan=False)
        _exercise(prepared := prepare(model))
        if drawn:
            self._show(prepared)
        return "loaded"

    def _show(self, prepared: PreparedModel) -> None:
        def setup(app: App) -> None:
            for number, parts in enumerate([(), *((Animation(clip),) for clip in prepared.clip_names[:2])]):
                app.world.spawn(Prop(self.path), Transform((number, 64, -number)), *parts)

        with playing.played(playing.built(Launch(terrain="flat", plugins=[setup]), drawn=True), drawn=True):
            pass


def _refuse_exhaustion(message: str) -> None:
    """The loader survives it under a cap. With none, so small a file would have taken the memory."""
    if "enough memory" in message or "bad_alloc" in message:
        raise MemoryError(message)


def _exercise(prepared: PreparedModel) -> None:
    poses = PoseTable(prepared.rig)
    for number, clip in enumerate(prepared.model.clips):
        for part in (1, 0, 0.4):
            poses.playback[0] = number, clip.duration * part, 0
            poses.update(np.zeros(1, np.int64))
            assert all(
                np.isfinite(array[0]).all() for array in (poses.local, poses.offsets, poses.palette, poses.boxes)
            )
    ends = [None if geometry.mode == "triangles" else 0 for geometry in prepared.geometries]
    forest = build_bvh([(g.positions, g.indices[:end]) for g, end in zip(prepared.geometries, ends, strict=True)])
    roots = [forest.roots[part.geometry] for part in prepared.parts]
    shapes = CollisionShapes(
        CollisionShape(n, forest, root, poses.offsets[0, n]) for n, root in enumerate(roots) if root >= 0
    )
    start, motion = Vec3(0.2, 0.2, 9), Vec3(0, 0, -20)
    for contact in (shapes.ray(start, motion), shapes.sweep(start, 0.6, 1.8, motion), shapes.overlap(Vec3(), 0.6, 1.8)):
        assert contact is None or np.isfinite([contact.fraction, *contact.normal]).all()


def _with_damaged_views(root: dict[str, Any], blob: bytes, luck: Random) -> bytes:
    views = [next(iter(view.get("extensions", {}).values()), view) for view in root["bufferViews"]]
    for view in luck.choices(views, k=how_many(luck)):
        start = view.get("byteOffset", 0)
        before = blob[start : start + view["byteLength"]]
        after = overwritten(before, luck)
        blob = blob[:start] + (_with_checksums(after) if after[1:4] == b"PNG" else after) + blob[start + len(before) :]
    return blob


def _with_checksums(png: bytes) -> bytes:
    result, at = bytearray(png), 8
    while (end := at + 8 + int.from_bytes(png[at : at + 4])) + 4 <= len(png):
        struct.pack_into(">I", result, end, zlib.crc32(png[at + 4 : end]))
        at = end + 4
    return bytes(result)


def _as_text(root: dict[str, Any], blob: bytes, luck: Random) -> bytes:
    if blob and isinstance(buffers := root.get("buffers"), list) and buffers and isinstance(buffers[0], dict):
        root = {**root, "buffers": [{"uri": data_uri(blob), **buffers[0]}, *buffers[1:]]}
    encoding = luck.choice(("utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"))
    return json.dumps(root, ensure_ascii=False).encode(encoding, "backslashreplace")
