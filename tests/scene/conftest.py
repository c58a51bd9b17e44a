import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.scene.reading.reader import scene_from
from ecsworld.scene.reading.scene_file import read_text
from ecsworld.scene.spec import Scene
from ecsworld.voxel.block_types.built_in import built_in_blocks


@dataclass
class Spin:
    degrees_per_second: float = 90.0


@pytest.fixture
def touch(tmp_path: Path) -> Callable[..., list[Path]]:
    def make(*names: str) -> list[Path]:
        paths = [tmp_path.resolve() / name for name in names]
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        return paths

    return make


@functools.cache
def built_in_ids() -> BlockIds:
    ids = BlockIds(Ownership())
    for block in built_in_blocks().values():
        ids.define(block)
    return ids


@pytest.fixture
def read(tmp_path: Path, touch: Callable[..., list[Path]]) -> Callable[..., Scene]:
    """Saves a scene beside a.glb and reads it, with the plugin "spin" and any further component classes."""
    touch("a.glb")

    def read_content(content: str | bytes | Path, *kinds: type) -> Scene:
        components: Registry[type] = Registry(Ownership(), "component")
        components.register("spin:Spin", Spin)
        for kind in kinds:
            components.register(f"extra:{kind.__name__}", kind)
        terrains: Registry[object] = Registry(Ownership(), "terrain")
        for name in ("default", "flat", "moons:craters"):
            terrains.register(name, object())
        path = content if isinstance(content, Path) else tmp_path / "scene.toml"
        if not isinstance(content, Path):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        known = {"components": components, "terrains": terrains, "blocks": built_in_ids(), "plugins": ["spin"]}
        return scene_from(read_text(path), path, **known)

    return read_content
