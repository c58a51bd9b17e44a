"""Runs an app with real OpenGL and no window."""

from types import TracebackType
from typing import Self

from ecsworld.components import Body, Player, Transform
from ecsworld.components.player import Stance
from ecsworld.core.app import App
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.schedule import Stage
from ecsworld.errors import EcsworldError, NotFoundError
from ecsworld.gpu.device import check_errors
from ecsworld.maths import Array, Point, Vec3, angles_towards, to_position
from ecsworld.render.pictures import PictureRequests
from ecsworld.warmup import warm_up
from ecsworld.window.context import open_window

_STALLED_ROUNDS = 10_000


class Offscreen:
    """Takes over an app that was built in lockstep, and closes it."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._window = None
        try:
            self._window = open_window()
            warm_up()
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
        check_errors()

    def settle(self) -> None:
        self.activate()
        pending = self.app.resource(PendingWork)
        for _ in range(_STALLED_ROUNDS):
            self.app.run_stages(Stage.TRANSFORM, Stage.UPLOAD)
            if not pending.total:
                check_errors()
                return
        raise EcsworldError(f"The world never settles; is a system editing it on every frame? Left: {pending}.")

    def picture(self) -> Array:
        self.settle()
        taken: list[Array] = []
        self.app.resource(PictureRequests).append(taken.append)
        self.app.run_stages(Stage.RENDER_QUEUE, Stage.UI)
        check_errors()
        if not taken:
            raise EcsworldError("No picture was taken, because the system 'pictures' has been removed.")
        return taken[0]

    def player(self) -> Entity:
        for entity, _ in self.app.world.query(Player, Transform):
            return entity
        raise NotFoundError("There is no player in this world.")

    def teleport(self, feet: Point, look_at: Point | None) -> None:
        world, entity = self.app.world, self.player()
        player, position = world.get(entity, Player), to_position(feet)
        if look_at is not None:
            eye = position + Vec3(0, player.eye_height, 0)
            player.yaw, player.pitch = angles_towards(eye, to_position(look_at, "The point to look at"))
        world.get(entity, Transform).position = position
        body = world.get(entity, Body)
        body.velocity, body.moved, body.stepped, body.on_ground = Vec3(), Vec3(), 0.0, False
        world.get(entity, Stance).eye_drop = 0.0

    def activate(self) -> None:
        """Makes this app's context the current one; another app may have drawn since."""
        if self._window is None:
            raise EcsworldError("This game has been closed.")
        self._window.switch_to()

    def close(self) -> None:
        window, self._window = self._window, None
        if window is not None:
            window.switch_to()
        try:
            self.app.close()
        finally:
            if window is not None:
                window.close()
