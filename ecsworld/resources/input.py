"""Named actions, and the keys that are bound to them."""

from dataclasses import dataclass, field
from pathlib import Path

from ecsworld.ecs.ledger import Ledger
from ecsworld.resources.keys import key_name
from ecsworld.resources.registry import Registry
from ecsworld.resources.time import Time


@dataclass(slots=True)
class Devices:
    """What the window has reported, and what the input system has made of it."""

    events: list[tuple[str, bool]] = field(default_factory=list)
    """Keys going down (True) and up, since the last tick."""
    motion: tuple[float, float] = (0.0, 0.0)
    """Pixels right and up, since the last tick."""
    lost_focus: bool = False
    dropped: list[Path] = field(default_factory=list)
    """Files dropped on the window, which nothing has taken yet."""

    down: set[str] = field(default_factory=set)
    look: tuple[float, float] = (0.0, 0.0)
    pressed_in_frame: dict[str, int] = field(default_factory=dict)
    pressed_for_step: dict[str, int] = field(default_factory=dict)


class Input:
    def __init__(self, ledger: Ledger, devices: Devices, time: Time) -> None:
        self._ledger = ledger
        # Each action's bindings, of which the last counts, so that any of them can be taken back.
        self._actions: Registry[dict[object, tuple[str, ...]]] = Registry(ledger, "action")
        self._devices = devices
        self._time = time
        self.muted: set[str] = set()
        """Actions that count as not pressed, while a mode has another use for their keys."""

    def add_action(self, action: str, *keys: str) -> None:
        self._actions.register(action, {None: tuple(map(key_name, keys))})

    def rebind(self, action: str, *keys: str) -> None:
        bindings, token = self._actions[action], object()
        bindings[token] = tuple(map(key_name, keys))
        self._ledger.record(lambda: bindings.pop(token))

    def has(self, action: str) -> bool:
        return action in list(self._actions)

    def keys(self, action: str) -> tuple[str, ...]:
        return next(reversed(self._actions[action].values()))

    def pressed(self, action: str) -> bool:
        """True for one tick after a press; in FIXED_UPDATE, for exactly one step."""
        if self._time.in_fixed_step:
            stamps, now = self._devices.pressed_for_step, self._time.step
        else:
            stamps, now = self._devices.pressed_in_frame, self._time.frame
        return now in map(stamps.get, self.keys(action)) and action not in self.muted

    def held(self, action: str) -> bool:
        """True while a key is down. A tap that was over before the tick counts once."""
        down = not self._devices.down.isdisjoint(self.keys(action))
        return (down and action not in self.muted) or self.pressed(action)

    def consume(self, action: str) -> None:
        """Hides the present press of an action's keys from every other action."""
        for key in self.keys(action):
            self._devices.down.discard(key)
            self._devices.pressed_in_frame.pop(key, None)
            self._devices.pressed_for_step.pop(key, None)

    def axis(self, negative: str, positive: str) -> int:
        return self.held(positive) - self.held(negative)
