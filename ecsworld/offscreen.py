"""Runs an app with real OpenGL and no window."""

from types import TracebackType
from typing import Self

from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Player, Transform
from ecsworld.components.player import PlayerState
from ecsworld.core.app import App
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.ticker import Ticker
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.ecs.schedule import Stage
from ecsworld.errors import EcsworldError, NotFoundError
from ecsworld.gpu.device import check_errors
from ecsworld.maths import Array, Point, Vec3, angles_towards, to_position
from ecsworld.player.local import local_player
from ecsworld.render.hooks import PictureRequests
from ecsworld.warmup import warm_up

_STALLED_ROUNDS = 10_000


class Offscreen:
    """Takes over an app that was built in lockstep, and closes it."""

    def __init__(self, app: App, draw: bool = True, kernels: tuple[str, ...] = (), opengl: bool = True) -> None:
        """kernels are those of the warm-up's LATER_GROUPS to compile beside the others. A picture needs opengl."""
        self.app = app
        self._window = None
        self._closed = False
        self._ticker = app.resource(Ticker)
        self._ticker.draws = draw
        try:
            # A simulation that could never be drawn needs no graphics driver.
            if draw or (opengl and BUILT_IN + "rendering" in app.plugins):
                from ecsworld.window.context import open_window

                self._window = open_window()
            has_horizon = BUILT_IN + "horizon" in app.plugins and app.resource(Settings).horizon > 0
            warm_up(*kernels, *("horizon", "horizon_builds") * (has_horizon and self._window is not None))
            app.start()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def tick(self) -> None:
        self.activate()
        self.app.tick()
        self._check_errors()

    def settle(self) -> None:
        self.activate()
        pending = self.app.resource(PendingWork)
        for _ in range(_STALLED_ROUNDS):
            self.app.run_stages(Stage.TRANSFORM, Stage.UPLOAD if self._ticker.draws else Stage.MESHING)
            if not pending.total:
                self._check_errors()
                return
        raise EcsworldError(f"The world never settles; is a system editing it on every frame? Left: {pending}.")

    def picture(self) -> Array:
        if (requests := self.app.world.try_resource(PictureRequests)) is None or self._window is None:
            self.activate()
            raise EcsworldError('There is no picture without the part "rendering". Add it before the game is made.')
        drew, self._ticker.draws = self._ticker.draws, True
        try:
            self.settle()
            taken: list[Array] = []
            requests.append(taken.append)
            self.app.run_stages(Stage.RENDER_QUEUE, Stage.UI)
        finally:
            self._ticker.draws = drew
        self._check_errors()
        if not taken:
            raise EcsworldError("No picture was taken, because the system 'pictures' has been removed.")
        return taken[0]

    def player(self) -> Entity:
        if (entity := local_player(self.app.world)) is None:
            raise NotFoundError("There is no player in this world.")
        return entity

    def teleport(self, feet: Point, look_at: Point | None) -> None:
        world, entity = self.app.world, self.player()
        player, position = world.get(entity, Player), to_position(feet)
        if look_at is not None:
            eye = position + Vec3(0, player.eye_height, 0)
            player.yaw, player.pitch = angles_towards(eye, to_position(look_at, "The point to look at"))
        teleport(world.get(entity, Transform), world.get(entity, Body), position)
        if (state := world.try_get(entity, PlayerState)) is not None:
            state.eye_drop = 0.0

    def activate(self) -> None:
        """Makes this app's context the current one; another app may have drawn since."""
        if self._closed:
            raise EcsworldError("This game has been closed.")
        if self._window is not None:
            self._window.switch_to()

    def _check_errors(self) -> None:
        if self._window is not None:
            check_errors()

    def close(self) -> None:
        window, self._window, self._closed = self._window, None, True
        if window is not None:
            window.switch_to()
        try:
            self.app.close()
        finally:
            if window is not None:
                window.close()
