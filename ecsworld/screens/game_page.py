"""A screen that a game or a plugin has opened."""

from collections.abc import Callable

from ecsworld.core.hud import EVERYTHING, HUD_PARTS
from ecsworld.core.input import Input
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.screens.slots_page import SlotsPage
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import TextField, Widget
from ecsworld.widgets.button import ACTIVATE_KEYS


class GamePage(SlotsPage):
    def __init__(
        self,
        world: World,
        widget: Widget,
        pause: bool,
        closable: bool,
        anchor: str,
        panel: bool,
        close_on: str | None,
        after_close: Callable[[World], object] | None,
    ) -> None:
        super().__init__(world, widget, panel)
        self.pauses, self.closable, self.anchor, self.after_close = pause, closable, anchor, after_close
        self.hides, self._close_on = EVERYTHING if pause else HUD_PARTS, close_on
        self.owner = world.resource(Ownership).owner
        self._keyboard: Page | None = None

    def close(self) -> None:
        """The pause menu may be over it, and stays."""
        for page in filter(None, (self._keyboard, self)):
            self.modals.remove(page)

    def on_close(self) -> None:
        super().on_close()
        self.call(self.after_close)

    def open_keyboard(self, field: TextField) -> None:
        super().open_keyboard(field)
        self._keyboard = self.modals.top if isinstance(self.modals.top, Page) else None

    def on_key(self, key: KeyPress) -> None:
        name, action = key.pad or key.name, self._close_on
        # Run as the plugin, whose action may go by a longer name.
        closes = action is not None and name in (self.guard(self.world.resource(Input).keys, action) or ())
        presses = (self.focus is not None and key.name in ACTIVATE_KEYS) or self.slot_for(key) is not None
        if closes and self.closable and not self.is_typed(key) and not presses:
            self.close()
        else:
            super().on_key(key)
