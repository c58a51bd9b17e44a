"""Opens and poses a game for one of the pictures in draw_pictures.py."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld import App, Daytime, Settings, Stage, Time, Vec3
from ecsworld.components import Player
from ecsworld.core.settings import MAX_HORIZON
from ecsworld.testing import Game

STEP = 1 / 60
DRAFT_SHRINK = 3
GUTTER = 6
Pixels = NDArray[np.uint8]
Place = tuple[float, float, float]


@dataclass
class Stand:
    """A game that is being posed for a picture."""

    game: Game
    app: App

    def aim(self, eye: Place, target: Place, field_of_view: float = 55) -> None:
        player = self.game.world.get(self.game.player, Player)
        player.flying, self.app.resource(Settings).field_of_view = True, field_of_view
        self.game.teleport(Vec3(eye) - Vec3(0, player.eye_height, 0), look_at=target)
        self.wait(STEP)

    def ground(self, x: int, z: int) -> int:
        """The height of the grass there."""
        return 1 + next(y for y in range(255, 0, -1) if self.game.voxels.get((x, y, z)) == "grass")

    def pick_flowers(self, corner: Place, opposite: Place) -> None:
        """Those that would hide the subject."""
        with self.game.voxels.edit(corner, opposite) as region:
            region[region.mask("daisy", "cornflower")] = "air"

    def set_clock(self, hours: float) -> None:
        self.app.resource(Daytime).hours = hours

    def wait(self, seconds: float) -> None:
        """Lets time pass without drawing, which on a software renderer takes seconds a frame."""
        self.game.settle()
        time = self.app.resource(Time)
        for _ in range(round(seconds / STEP)):
            time.elapsed += STEP
            self.app.run_stages(Stage.INPUT, Stage.TRANSFORM, STEP)
            time.frame += 1

    def with_hud(self) -> Pixels:
        self.game.tick()
        return self.game.screenshot(hud=True)


@contextmanager
def open_studio(draft: bool, size: tuple[int, int] = (1120, 630), radius: int = 14, **options: Any) -> Iterator[Stand]:
    if draft:
        size = size[0] // DRAFT_SHRINK, size[1] // DRAFT_SHRINK
    apps = [options["app"]] if "app" in options else []
    if not apps:
        options["plugins"] = [*options.get("plugins", ()), lambda app: apps.append(app)]
    options.setdefault("horizon", 0 if "app" in options else MAX_HORIZON)
    with Game(size=size, radius=radius, quality="medium" if draft else "high", **options) as game:
        yield Stand(game, apps[0])


Studio = Callable[..., AbstractContextManager[Stand]]
"""open_studio, already told whether this is a draft."""


def side_by_side(frames: Sequence[Pixels]) -> Pixels:
    padded = [np.pad(frame, ((0, 0), (GUTTER, 0), (0, 0)), constant_values=255) for frame in frames]
    return np.hstack(padded)[:, GUTTER:]
