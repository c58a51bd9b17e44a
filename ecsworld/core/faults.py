"""What has gone wrong without stopping the game."""

import logging
from collections.abc import Hashable
from itertools import islice

from ecsworld.core.hud import Hud
from ecsworld.errors import EcsworldError, clipped, printable

log = logging.getLogger(__name__)
SHOWN_FOR = 12.0
MOST_PINNED = 3
_LONGEST_LOGGED = 10_000


class Faults:
    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self._errors: list[str] = []
        self._told: set[str] = set()
        self._standing: dict[Hashable, str] = {}
        self.fatal = False
        """Whether errors are kept for check to raise, rather than shown: for a command that makes a result."""

    def error(self, message: str) -> None:
        if self.fatal:
            self._errors.append(message)
        elif self.warning(message):
            self._hud.say(message, SHOWN_FOR)

    def show_warning(self, message: str) -> None:
        """A warning that is worth the screen too."""
        if self.warning(message):
            self._hud.say(message, SHOWN_FOR)

    def pin(self, topic: Hashable, message: str) -> None:
        """An error that stays on screen until its topic is mended, or gets another."""
        if self.fatal:
            self._errors.append(message)
        elif self._standing.get(topic) != message:
            self.warning(message)
            self._standing.pop(topic, None)
            self._standing[topic] = message
            self._pin()

    def clear(self, topic: Hashable) -> None:
        if topic in self._standing:
            self._told.discard(clipped(self._standing.pop(topic), _LONGEST_LOGGED))
            self._pin()

    def warning(self, message: str) -> bool:
        """Logs a message once. Returns whether it was new."""
        if (message := clipped(message, _LONGEST_LOGGED)) in self._told:
            return False
        self._told.add(message)
        log.warning("%s", printable(message))
        return True

    def check(self) -> None:
        if self._errors:
            raise EcsworldError("\n".join(dict.fromkeys(self._errors)))

    def _pin(self) -> None:
        """The newest, since they follow from what the user has just done."""
        more = len(self._standing) - MOST_PINNED
        newest = list(islice(reversed(self._standing.values()), MOST_PINNED))
        self._hud.pin([*reversed(newest), *[f"The terminal lists {more:,} more."] * (more > 0)])
