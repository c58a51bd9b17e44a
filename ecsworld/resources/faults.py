"""What has gone wrong without stopping the game."""

import logging

from ecsworld.errors import EcsworldError, printable
from ecsworld.resources.hud import Hud

log = logging.getLogger(__name__)
SHOWN_FOR = 12.0


class Faults:
    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self._errors: list[str] = []
        self._told: set[str] = set()
        self.fatal = False
        """Whether errors are kept for check to raise, rather than shown: for a command that makes a result."""

    def error(self, message: str) -> None:
        if self.fatal:
            self._errors.append(message)
        elif self.warning(message):
            self._hud.say(message, SHOWN_FOR)

    def warning(self, message: str) -> bool:
        """Logs a message once. Returns whether it was new."""
        if message in self._told:
            return False
        self._told.add(message)
        log.warning("%s", printable(message))
        return True

    def check(self) -> None:
        if self._errors:
            raise EcsworldError("\n".join(dict.fromkeys(self._errors)))
