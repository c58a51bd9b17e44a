"""Named actions, and the keys that are bound to them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ecsworld.core.keys import key_name
from ecsworld.core.registry import Registry
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import Ownership


class Pointer(NamedTuple):
    """The free pointer has moved here, in pixels from the top left."""

    x: float
    y: float


class Typed(NamedTuple):
    """Typed text. It follows the event of the key that made it."""

    text: str


class Clipboard:
    """An in-memory clipboard. A window replaces it with the desktop's."""

    def __init__(self) -> None:
        self._text = ""

    def read(self) -> str:
        return self._text

    def write(self, text: str) -> None:
        self._text = text


@dataclass(slots=True)
class Devices:
    """Raw input from the window, and the key state that the input system derives from it."""

    events: list[tuple[str, bool] | Pointer | Typed] = field(default_factory=list)
    """Since the last tick, in order. A pair is a key going down (True) or up. A notch of the wheel is a key."""
    motion: tuple[float, float] = (0.0, 0.0)
    """Pixels right and up, since the last tick."""
    lost_focus: bool = False
    dropped: list[Path] = field(default_factory=list)
    """Files dropped on the window, which nothing has taken yet."""
    clipboard: Clipboard = field(default_factory=Clipboard)

    down: set[str] = field(default_factory=set)
    """The keys that actions count as held."""
    modifiers: set[str] = field(default_factory=set)
    """Those that are held, even while a modal screen has the keys."""
    look: tuple[float, float] = (0.0, 0.0)
    pressed_in_frame: dict[str, int] = field(default_factory=dict)
    pressed_for_step: dict[str, int] = field(default_factory=dict)

    def is_idle(self, frame: int) -> bool:
        """Whether no key is down or was pressed in that frame. Outside FIXED_UPDATE, no action is then held."""
        return not self.down and frame not in self.pressed_in_frame.values()


@dataclass(slots=True)
class Action:
    name: str
    owner: str
    bindings: dict[object, tuple[str, ...]]
    """One entry for each add or rebind, so that any can be undone. The last applies."""

    @property
    def default_keys(self) -> tuple[str, ...]:
        return next(reversed(self.bindings.values()))


class Input:
    def __init__(self, ownership: Ownership, devices: Devices, time: Time) -> None:
        self._ownership = ownership
        self._actions: Registry[Action] = Registry(ownership, "action")
        self._renamed: dict[tuple[str, str], str] = {}
        self._devices = devices
        self._time = time
        self.muted: set[str] = set()
        """Actions that count as not pressed, while a mode has another use for their keys."""
        self.chosen: dict[str, tuple[str, ...]] = {}
        """The player's own keys, by the action's name in lower case. They override a plugin's, and outlast it."""

    def add_action(self, action: str, *keys: str) -> None:
        """If the name is taken, this one is `plugin:action`. In the plugin's own code, the short name means it."""
        owner, name = self._ownership.owner, action
        if self.has(action) and self._actions[action].owner != owner:
            name = f"{owner}:{action}"
        self._actions.register(name, Action(name, owner, {None: tuple(map(key_name, keys))}))
        if name != action:
            self._renamed[owner, action] = name
            self._ownership.on_revoke(lambda: self._renamed.pop((owner, action)))

    def rebind(self, action: str, *keys: str) -> None:
        bindings, token = self._find(action).bindings, object()
        bindings[token] = tuple(map(key_name, keys))
        self._ownership.on_revoke(lambda: bindings.pop(token))

    def actions(self) -> list[Action]:
        return [self._actions[name] for name in self._actions]

    def has(self, action: str) -> bool:
        return action in list(self._actions)

    def keys(self, action: str) -> tuple[str, ...]:
        found = self._find(action)
        chosen = self.chosen.get(found.name.lower())
        return found.default_keys if chosen is None else chosen

    def pressed(self, action: str) -> bool:
        """True for one tick after a press; in FIXED_UPDATE, for exactly one step."""
        name = self._find(action).name
        if self._time.in_fixed_step:
            stamps, now = self._devices.pressed_for_step, self._time.step
        else:
            stamps, now = self._devices.pressed_in_frame, self._time.frame
        # Most ticks have no press, and so no need of the keys.
        return now in stamps.values() and now in map(stamps.get, self.keys(action)) and name not in self.muted

    def held(self, action: str) -> bool:
        """True while a key is down. A tap that was over before the tick counts once."""
        down = self._devices.down
        if down and not down.isdisjoint(self.keys(action)):
            return self._find(action).name not in self.muted
        return self.pressed(action)

    def consume(self, action: str) -> None:
        """Hides the present press of an action's keys from every other action."""
        for key in self.keys(action):
            self._devices.down.discard(key)
            self._devices.pressed_in_frame.pop(key, None)
            self._devices.pressed_for_step.pop(key, None)

    def axis(self, negative: str, positive: str) -> int:
        return self.held(positive) - self.held(negative)

    def _find(self, action: str) -> Action:
        if self._renamed and isinstance(action, str):
            action = self._renamed.get((self._ownership.owner, action), action)
        return self._actions[action]
