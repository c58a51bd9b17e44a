"""What the heads-up display shows."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias, get_args, runtime_checkable

from ecsworld.colors import Color, to_color
from ecsworld.components.checked import Checked
from ecsworld.ecs.ownership import Ownership, is_built_in
from ecsworld.ecs.signatures import require_arguments
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean, truncated
from ecsworld.maths import to_fraction

Anchor: TypeAlias = Literal[
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"
]
HudText: TypeAlias = str | Callable[[World], object]

ANCHORS: tuple[str, ...] = get_args(Anchor)
HUD_PARTS = ("crosshair", "hotbar", "help", "hand")
EVERYTHING = (*HUD_PARTS, "elements", "labels")
"""All that a screen can hide, except for "messages" and "world"."""
MAX_MESSAGES = 6
MAX_ELEMENTS = 200
LARGEST_TEXT = 4
FADE_SECONDS = 1.5
_MAX_SECONDS = 1e9
_MAX_CHARACTERS = 1000


@runtime_checkable
class HudWidget(Protocol):
    """Any of ecsworld.widgets, which simulation does not import."""

    def poll(self, world: World) -> None: ...


class WidgetElement(NamedTuple):
    anchor: str
    widget: HudWidget
    panel: bool
    owner: str


class ElementValue(NamedTuple):
    """What a text or a bar shows in one frame."""

    anchor: str
    color: Color | None
    """None is the theme's."""
    size: int
    text: str
    fraction: float | None
    """How full its bar is, if it has one."""


@dataclass(slots=True)
class Message:
    text: str
    seconds: float
    """How much longer it stays."""

    def __post_init__(self) -> None:
        self.text = truncated(self.text, _MAX_CHARACTERS)

    @property
    def pinned(self) -> bool:
        return self.seconds == math.inf


@dataclass(slots=True)
class Hud(Checked):
    _ownership: Ownership = field(default_factory=Ownership, repr=False)
    visible: bool = True
    debug: bool = False
    """The F3 overlay."""
    colliders: bool = False
    """The F4 view of bodies, colliders, zones and routes."""
    editing: bool = False
    """Whether prop mode's panels stand in for the hotbar and the list of controls."""
    fade_ends: float = 0.0
    """The game time at which the picture has finished fading in from black."""
    messages: list[Message] = field(default_factory=list)
    elements: dict[tuple[str, object], Callable[[World], ElementValue | None] | WidgetElement] = field(
        default_factory=dict
    )
    covered: Collection[str] = ()
    """What the open screens hide."""
    _hidden: dict[str, set[str]] = field(default_factory=dict)
    """By plugin, the parts that it hides."""

    _CONVERT: ClassVar[dict[str, Any]] = {"visible": bool, "debug": bool, "colliders": bool}

    def add(
        self,
        text: HudText | HudWidget,
        *,
        anchor: Anchor = "top_right",
        color: str | Iterable[float] | None = None,
        size: int = 1,
        panel: bool = True,
    ) -> None:
        """Shows a widget, or text(world), which is asked for in every frame. While it gives None or "", nothing shows.

        color and size are for text, and panel is for a widget.
        """
        if isinstance(text, HudWidget):
            if color is not None or size != 1:
                raise BadValueError("color and size are for text. Give them to the widget, as in Text(..., size=2).")
            if not any(isinstance(each, WidgetElement) and each.widget is text for each in self.elements.values()):
                self._register(WidgetElement(checked_anchor(anchor), text, panel, self._ownership.owner))
            return
        if size not in range(1, LARGEST_TEXT + 1):
            raise BadValueError(f"The size of HUD text is a whole number from 1 to {LARGEST_TEXT}, not {size!r}.")
        if callable(text):
            require_arguments(text, "The function for HUD text", "world")
        style = checked_anchor(anchor), None if color is None else to_color(color), int(size)
        self._register(lambda world: ElementValue(*style, shown, None) if (shown := _text_of(text, world)) else None)

    def remove(self, widget: HudWidget) -> None:
        """Takes away a widget that was added."""
        for token, entry in [*self.elements.items()]:
            if isinstance(entry, WidgetElement) and entry.widget is widget:
                del self.elements[token]

    def add_bar(
        self,
        fraction: Callable[[World], float | None],
        text: HudText = "",
        *,
        anchor: Anchor = "top_right",
        color: str | Iterable[float] | None = None,
    ) -> None:
        """Shows a bar, under its text, that is filled to fraction(world), from 0 to 1. None hides both."""
        if not callable(fraction):
            raise BadValueError(f"A bar takes a function of the world, such as lambda world: 0.5, not {fraction!r}.")
        for function in filter(callable, (fraction, text)):
            require_arguments(function, "A bar's function", "world")
        style = checked_anchor(anchor), None if color is None else to_color(color), 1

        def read(world: World) -> ElementValue | None:
            value = fraction(world)
            return (
                None
                if value is None
                else ElementValue(*style, _text_of(text, world), to_fraction(value, "A bar's value"))
            )

        self._register(read)

    def hide(self, *parts: str) -> None:
        """Hides "crosshair", "hotbar", "help" or "hand", until show or until the calling plugin is removed."""
        owner, checked = self._ownership.owner, set(map(_checked_part, parts))
        if owner not in self._hidden:
            self._ownership.on_revoke(partial(self._hidden.pop, owner))
        self._hidden.setdefault(owner, set()).update(checked)

    def show(self, *parts: str) -> None:
        """Undoes hide."""
        checked = set(map(_checked_part, parts))
        for hidden in self._hidden.values():
            hidden -= checked

    def shows(self, part: str) -> bool:
        return self.visible and part not in self.covered and not any(part in each for each in self._hidden.values())

    def say(self, text: str, seconds: float = 5.0) -> None:
        """Shows a line of text for a while."""
        timed = [message for message in self.messages if not message.pinned]
        pinned = [message for message in self.messages if message.pinned]
        self.messages = [*pinned, *[*timed, Message(str(text), min(seconds, _MAX_SECONDS))][-MAX_MESSAGES:]]

    def pin(self, texts: Iterable[str]) -> None:
        """Shows these until the next call."""
        timed = [message for message in self.messages if not message.pinned]
        self.messages = [*(Message(text, math.inf) for text in texts), *timed]

    def _register(self, element: Callable[[World], ElementValue | None] | WidgetElement) -> None:
        if sum(not is_built_in(owner) for owner, _ in self.elements) >= MAX_ELEMENTS:
            raise BadValueError(f"The HUD holds {MAX_ELEMENTS} elements. Add each once, in setup, not in a system.")
        token = self._ownership.owner, object()
        self.elements[token] = element if isinstance(element, WidgetElement) else self._ownership.guarded(element)
        self._ownership.on_revoke(lambda: self.elements.pop(token, None))


def anchor_shares(anchor: str) -> tuple[float, float]:
    """How far across and down the screen it is, from 0 to 1."""
    across = 0.0 if "left" in anchor else 1.0 if "right" in anchor else 0.5
    return across, 0.0 if "top" in anchor else 1.0 if "bottom" in anchor else 0.5


def _checked_part(part: str) -> str:
    if part not in HUD_PARTS:
        hint = did_you_mean(str(part), HUD_PARTS)
        raise BadValueError(f"The HUD has no part called {part!r}.{hint} Its parts are: {', '.join(HUD_PARTS)}.")
    return part


def checked_anchor(anchor: str) -> str:
    if anchor not in ANCHORS:
        hint = did_you_mean(str(anchor), ANCHORS) or f" Choose from: {', '.join(ANCHORS)}."
        raise BadValueError(f"There is no anchor called {anchor!r}.{hint}")
    return anchor


def _text_of(text: HudText, world: World) -> str:
    value = text(world) if callable(text) else text
    if not isinstance(value, str | None) and isinstance(value, HudWidget):
        raise BadValueError("A function for HUD text gives text. For widgets, add Column(function).")
    return "" if value is None else truncated(str(value), _MAX_CHARACTERS)
