"""Screens, the public API for showing widgets over the game."""

import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Anchor, checked_anchor
from ecsworld.core.input import Input
from ecsworld.core.screen import Screen
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.signatures import require_arguments
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.theme import ROLES, AnyColor, Theme

if TYPE_CHECKING:  # They import what draws, which importing ecsworld must not.
    from ecsworld.screens.game_page import GamePage
    from ecsworld.widgets import Widget

MAX_SCREENS = 32


class _OwnedTheme(Theme):
    """What a plugin changes goes back when that plugin is removed."""

    __slots__ = ("_changes", "_ownership")
    _ownership: Ownership
    _changes: dict[tuple[str, str], AnyColor]
    """By plugin and colour, oldest first."""

    def __init__(self, ownership: Ownership) -> None:
        object.__setattr__(self, "_ownership", ownership)
        object.__setattr__(self, "_changes", {})
        self.__dict__.update(vars(Theme()))

    def __setattr__(self, name: str, value: AnyColor) -> None:
        self._assign(name, value)
        if self._changes.pop(key := (self._ownership.owner, name), None) is None:
            self._ownership.on_revoke(lambda: self._undo(key))
        self._changes[key] = self.__dict__[name]

    def _undo(self, key: tuple[str, str]) -> None:
        del self._changes[key]
        self.__dict__.update(vars(Theme()) | {name: color for (_, name), color in self._changes.items()})


class Screens:
    """A stack of screens. The top one is shown, has the keys and frees the pointer."""

    def __init__(self, world: World, ownership: Ownership, modals: Modals) -> None:
        self._world, self._ownership, self._modals = world, ownership, modals
        self._theme = _OwnedTheme(ownership)
        self._owners: set[str] = set()

    @property
    def theme(self) -> Theme:
        """The colours of every screen and of the HUD. Change its fields, or assign a Theme."""
        return self._theme

    @theme.setter
    def theme(self, theme: Theme) -> None:
        if not isinstance(theme, Theme):
            raise BadValueError(f'The theme is a Theme, such as Theme(accent="tomato"), not {reprlib.repr(theme)}.')
        for name in ROLES:
            setattr(self._theme, name, getattr(theme, name))

    @property
    def top(self) -> "Widget | None":
        """What was last opened here, and is still open."""
        return pages[-1].content if (pages := self._pages()) else None

    def open(
        self,
        widget: "Widget",
        *,
        pause: bool = False,
        closable: bool = True,
        anchor: Anchor = "center",
        panel: bool = True,
        close_on: str | None = None,
        on_close: Callable[[World], object] | None = None,
    ) -> None:
        """Shows a widget over any screen that is open. One that is open already is left as it is.

        If it is closable, Escape, a gamepad's B and the keys of the action close_on close it.
        """
        from ecsworld.screens.game_page import GamePage
        from ecsworld.widgets import Widget

        if not isinstance(widget, Widget):
            raise BadValueError(f"A screen is one widget, such as a Column, not {reprlib.repr(widget)}.")
        if close_on is not None:
            self._world.resource(Input).keys(close_on)
        if on_close is not None:
            require_arguments(on_close, "on_close", "world")
        checked_anchor(anchor)
        pages = self._pages()
        if any(page.content is widget for page in pages):
            return
        if len(pages) >= MAX_SCREENS:
            raise BadValueError(f"{MAX_SCREENS} screens are open already. Does a system open one in every tick?")
        if (owner := self._ownership.owner) not in self._owners:
            self._owners.add(owner)
            self._ownership.clean_up_after(lambda: self._remove_those_of(owner))
        self._modals.open(GamePage(self._world, widget, bool(pause), bool(closable), anchor, panel, close_on, on_close))

    def close(self, widget: "Widget | None" = None) -> None:
        """Closes the screen that was opened last, or that of a widget. With none open, it does nothing."""
        for page in [page for page in self._pages() if widget in (None, page.content)][-1:]:
            page.close()

    def close_all(self) -> None:
        for page in reversed(self._pages()):
            page.close()

    def quit(self) -> None:
        """Ends the game after this frame. It is saved as usual."""
        self._world.resource(Screen).closing = True

    def _pages(self) -> list["GamePage"]:
        from ecsworld.screens.game_page import GamePage

        return [page for page in self._modals.screens if isinstance(page, GamePage)]

    def _remove_those_of(self, owner: str) -> None:
        self._owners.remove(owner)
        for page in self._pages():
            if page.owner == owner:
                page.after_close = None
                page.close()
