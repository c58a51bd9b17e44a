"""Reports the errors and warnings that do not stop the game, in the log and on the HUD."""

import logging
from collections.abc import Hashable, Sequence

from ecsworld.core.hud import Hud
from ecsworld.errors import EcsworldError, printable, truncated

log = logging.getLogger(__name__)
SHOWN_FOR = 12.0
MAX_PINNED = 3
_MAX_LOGGED_LENGTH = 10_000


class Faults:
    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self._errors: list[str] = []
        self._logged: set[str] = set()
        self.pinned: dict[Hashable, str] = {}
        self.fatal = False
        """Whether errors are collected for check to raise, and not shown. For commands such as screenshot."""

    def error(self, message: str) -> None:
        if self.fatal:
            self._errors.append(message)
        else:
            self.show_warning(message)

    def show_warning(self, message: str) -> None:
        """Logs a message once, and shows it on the HUD."""
        if self.warning(message):
            self._hud.say(message, SHOWN_FOR)

    def pin(self, topic: Hashable, message: str) -> None:
        """Shows an error until its topic is cleared or gets another."""
        if self.fatal:
            self._errors.append(message)
        elif self.pinned.get(topic) != message:
            self.warning(message)
            self.pinned.pop(topic, None)
            self.pinned[topic] = message
            self._show_pinned()

    def pin_all(self, topic: Hashable, messages: Sequence[str]) -> None:
        """Shows these in place of those that the topic was last given."""
        for index, message in enumerate(messages):
            self.pin((topic, index), message)
        index = len(messages)
        while (topic, index) in self.pinned:
            self.clear((topic, index))
            index += 1

    def clear(self, topic: Hashable) -> None:
        if topic in self.pinned:
            self._logged.discard(truncated(self.pinned.pop(topic), _MAX_LOGGED_LENGTH))
            self._show_pinned()

    def warning(self, message: str) -> bool:
        """Logs a message once. Returns whether it was new."""
        if (message := truncated(message, _MAX_LOGGED_LENGTH)) in self._logged:
            return False
        self._logged.add(message)
        log.warning("%s", printable(message))
        return True

    def check(self) -> None:
        if self._errors:
            raise EcsworldError("\n".join(dict.fromkeys(self._errors)))

    def _show_pinned(self) -> None:
        """Shows the newest, since they follow from what the user has just done."""
        lines = list(self.pinned.values())[-MAX_PINNED:]
        if more := len(self.pinned) - len(lines):
            lines.append(f"The terminal lists {more:,} more.")
        self._hud.pin(lines)
