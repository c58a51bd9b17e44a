"""Named actions, and the keys that are bound to them."""

from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from ecsworld.core.keys import ANALOG_KEYS, binding_name, is_pad_key, key_name, key_title, rebound
from ecsworld.core.registry import Registry
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import Ownership, is_built_in
from ecsworld.errors import BadValueError


class Pointer(NamedTuple):
    """A place in pixels from the top left. As an event, the free pointer has moved there."""

    x: float
    y: float


class PointerMotion(NamedTuple):
    """Pixels right and down."""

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

    events: list[tuple[str, float] | Pointer | Typed] = field(default_factory=list)
    """Since the last tick, in order. A pair is a key and how far down it now is, from 0 (False) to 1 (True).

    Only sticks and triggers heed what lies between. A notch of the wheel is a key.
    """
    motion: tuple[float, float] = (0.0, 0.0)
    """Pixels right and up, since the last tick."""
    drag: tuple[float, float] = (0.0, 0.0)
    """The motion with a button held, which nothing has taken yet."""
    lost_focus: bool = False
    dropped: list[Path] = field(default_factory=list)
    """Files dropped on the window, which nothing has taken yet."""
    clipboard: Clipboard = field(default_factory=Clipboard)

    down: set[str] = field(default_factory=set)
    """The keys that actions count as held."""
    modifiers: set[str] = field(default_factory=set)
    """Those that are held, even while a modal screen has the keys."""
    amounts: dict[str, float] = field(default_factory=dict)
    """How far each stick and trigger is pushed, as actions see it. Those at rest are left out."""
    consumed: set[str] = field(default_factory=set)
    """The sticks and triggers that actions do not see until they are let go."""
    using_pad: bool = False
    """Whether the last input came from a gamepad."""
    pointer: Pointer | None = None
    """None if it has not moved since it was freed."""
    moved: tuple[float, float] = (0.0, 0.0)
    """This tick's motion, unless a screen is open."""
    look: tuple[float, float] = (0.0, 0.0)
    """The same, if the pointer is captured."""
    pressed_in_frame: dict[str, int] = field(default_factory=dict)
    pressed_for_step: dict[str, int] = field(default_factory=dict)

    def is_idle(self, frame: int) -> bool:
        """Whether no key is down or was pressed in that frame. Outside FIXED_UPDATE, no action is then held."""
        return not self.down and not self.amounts and frame not in self.pressed_in_frame.values()


@dataclass(slots=True)
class Action:
    name: str
    owner: str
    bindings: dict[object, tuple[str, ...]]
    """One entry for each add or rebind, so that any can be undone. Each applies over those before it."""
    gives_way: bool = False
    """Whether it does without a default key that a plugin's action has."""

    @property
    def default_keys(self) -> tuple[str, ...]:
        return reduce(rebound, self.bindings.values(), ())


class _Actions(Registry[Action]):
    def _is_built_in(self, full_name: str) -> bool:
        """An action's prefix need not be its owner's name."""
        return is_built_in(self[full_name].owner)


class Input:
    def __init__(self, ownership: Ownership, devices: Devices, time: Time, screen: Screen) -> None:
        self._ownership = ownership
        self._actions = _Actions(ownership, "action")
        self._renamed: dict[tuple[str, str], str] = {}
        self._plugin_actions: list[str] = []
        self._changes = 0
        self._devices = devices
        self._time = time
        self._screen = screen
        self._captures: dict[str, bool] = {}
        self.muted: set[str] = set()
        """Actions that count as not pressed, while a mode has another use for their keys."""
        self.chosen: dict[str, tuple[str, ...]] = {}
        """The player's own bindings, by the action's name in lower case. They override a plugin's, and outlast it."""

    @property
    def pointer(self) -> Pointer:
        """In pixels from the top left of the view. While it is captured, that is the middle."""
        if self._devices.pointer is None or self.capture:
            return Pointer(self._screen.width / 2, self._screen.height / 2)
        return self._devices.pointer

    @property
    def motion(self) -> PointerMotion:
        """How far the mouse moved in this tick, in pixels right and down. It is zero while a screen is open."""
        right, up = self._devices.moved
        return PointerMotion(right, 0.0 - up)

    @property
    def capture(self) -> bool:
        """Whether the game holds the pointer. Whatever it is set to, a pause or an open screen frees that."""
        wanted = next(reversed(self._captures.values()), self._screen.captures_pointer)
        return wanted and not (self._time.paused or self._screen.pointer_free)

    @capture.setter
    def capture(self, wanted: bool) -> None:
        if wanted not in (True, False):
            raise BadValueError(f"Input.capture is True or False, not {wanted!r}.")
        owner = self._ownership.owner
        if self._captures.pop(owner, None) is None:
            self._ownership.on_revoke(lambda: self._captures.pop(owner))
        self._captures[owner] = bool(wanted)

    def add_action(self, action: str, *keys: str) -> None:
        """If the name is taken, this one is `plugin:action`. In the plugin's own code, the short name means it."""
        owner, name = self._ownership.owner, action
        if self.has(action) and self._actions[action].owner != owner:
            name = f"{owner}:{action}"
        self._actions.register(name, Action(name, owner, {None: tuple(map(key_name, keys))}))
        self._note_change()
        if not is_built_in(owner):
            self._plugin_actions.append(name)
            self._ownership.on_revoke(lambda: self._plugin_actions.remove(name))
        if name != action:
            self._renamed[owner, action] = name
            self._ownership.on_revoke(lambda: self._renamed.pop((owner, action)))

    def add_spare_action(self, action: str, *keys: str) -> None:
        """For the engine's newer actions, whose keys an existing plugin may have chosen."""
        self.add_action(action, *keys)
        self._find(action).gives_way = True

    def rebind(self, action: str, *keys: str) -> None:
        """Keyboard and mouse keys replace the action's own, and pad keys its pad keys. No keys clears both."""
        bindings, token = self._find(action).bindings, object()
        bindings[token] = tuple(map(binding_name, keys))
        self._ownership.on_revoke(lambda: bindings.pop(token))
        self._note_change()

    @property
    def version(self) -> object:
        """Differs whenever the actions or their keys may."""
        return self._changes, *self.chosen.items()

    def actions(self) -> list[Action]:
        return [self._actions[name] for name in self._actions]

    def has(self, action: str) -> bool:
        return action in list(self._actions)

    def keys(self, action: str) -> tuple[str, ...]:
        found = self._find(action)
        chosen = self.chosen.get(found.name.lower())
        if chosen is None and found.gives_way and self._plugin_actions:
            taken = {key for each in self._plugin_actions for key in self.keys(each)}
            return tuple(key for key in found.default_keys if key not in taken)
        return found.default_keys if chosen is None else rebound(found.default_keys, chosen)

    def title(self, action: str) -> str:
        """Its first key as the game shows it, by choice on the device that was last used. Empty if it has none."""
        keys = self.keys(action)
        in_use = [key for key in keys if is_pad_key(key) == self._devices.using_pad]
        return key_title((in_use or keys)[0]) if keys else ""

    def pressed(self, action: str) -> bool:
        """True for one tick after a press; in FIXED_UPDATE, for exactly one step."""
        name = self._find(action).name
        stamps, now = self._presses()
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
            if self._devices.amounts.pop(key, 0):
                self._devices.consumed.add(key)
            self._devices.pressed_in_frame.pop(key, None)
            self._devices.pressed_for_step.pop(key, None)

    def amount(self, action: str) -> float:
        """How far a stick or trigger is pushed, from 0 to 1. Any other key gives the int 0 or 1."""
        devices, (stamps, now) = self._devices, self._presses()
        if self._find(action).name in self.muted:
            return 0
        most: float = 0
        for key in self.keys(action):
            if key in ANALOG_KEYS:
                most = max(most, devices.amounts.get(key, 0))
            elif key in devices.down or stamps.get(key) == now:
                return 1
        return most

    def axis(self, negative: str, positive: str) -> float:
        """From -1 to 1."""
        return self.amount(positive) - self.amount(negative)

    def _note_change(self) -> None:
        """Undoing it is a change too."""

        def count() -> None:
            self._changes += 1

        count()
        self._ownership.on_revoke(count)

    def _presses(self) -> tuple[dict[str, int], int]:
        """When each key was last pressed, and the present time, in steps or in frames."""
        if self._time.in_fixed_step:
            return self._devices.pressed_for_step, self._time.step
        return self._devices.pressed_in_frame, self._time.frame

    def _find(self, action: str) -> Action:
        if self._renamed and isinstance(action, str):
            action = self._renamed.get((self._ownership.owner, action), action)
        return self._actions[action]
