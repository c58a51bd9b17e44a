"""The land as a scene leaves it."""

from collections.abc import Hashable, Mapping
from pathlib import Path

from ecsworld.blocks.ids import BlockIds
from ecsworld.scene.spec import Scene
from ecsworld.scene_blocks.planning import Plan, lay_blocks
from ecsworld.scene_blocks.structure_files import LoadedStructure
from ecsworld.scene_copies.placing.walls import SceneWalls
from ecsworld.voxel.layout import Key
from ecsworld.voxel.overlay.stamps import Carving
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.ground_sampler import GroundSampler
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.levelling import Pad


class SceneLand:
    """A landscape of its own, since the game's depends on what has loaded so far and on what the game has moved."""

    def __init__(self, terrain: Terrain, blocks: BlockIds) -> None:
        self.landscape = Landscape(terrain, blocks.states, blocks.joins, blocks.id("stone"))
        self.version = 0
        """Goes up whenever the land changes."""
        self.walls = SceneWalls(self.landscape)
        self._blocks = blocks
        self._plan = Plan()
        self._pads: Mapping[Hashable, Pad | None] = {}
        self._carvings: Mapping[Hashable, Carving | None] = {}
        self._samplers: dict[float | None, GroundSampler] = {}

    def sampler(self, below: float | None) -> GroundSampler:
        if below not in self._samplers:
            self._samplers[below] = GroundSampler(self.landscape, below)
        return self._samplers[below]

    def lay(self, scene: Scene, files: Mapping[Path, LoadedStructure] | None) -> None:
        """With no files, the game has no blocks from its scene either."""
        if files is not None:
            self._plan = lay_blocks(scene, files, self._blocks, self.landscape, self._plan)
            self._note([self._plan.changed_chunks])

    def level(self, pads: Mapping[Hashable, Pad | None]) -> bool:
        """Replaces the props' pads. Returns whether that changed any."""
        changed = [self.landscape.set_pad(owner, pads.get(owner)) for owner in {**self._pads, **pads}]
        self._pads = pads
        return self._note(changed)

    def carve(self, boxes: Mapping[Hashable, Carving | None]) -> None:
        changed = [self.landscape.overlay.set_carving(owner, boxes.get(owner)) for owner in {**self._carvings, **boxes}]
        self._carvings = boxes
        self._note(changed)

    def _note(self, changed: list[set[Key]]) -> bool:
        if any(changed):
            self.version += 1
            self._samplers, self.walls = {}, SceneWalls(self.landscape)
        return any(changed)
