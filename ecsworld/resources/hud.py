"""What the heads-up display shows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

MAX_MESSAGES = 6
_LONGEST = 1e9


@dataclass(slots=True)
class Message:
    text: str
    seconds: float
    """How much longer it stays."""

    @property
    def pinned(self) -> bool:
        return self.seconds == math.inf


@dataclass(slots=True)
class Hud:
    visible: bool = True
    debug: bool = False
    """The F3 overlay."""
    editing: bool = False
    """Whether prop mode's panels stand in for the hotbar and the list of controls."""
    messages: list[Message] = field(default_factory=list)

    def say(self, text: str, seconds: float = 5.0) -> None:
        """Shows a line of text for a while."""
        passing = [message for message in self.messages if not message.pinned]
        pinned = [message for message in self.messages if message.pinned]
        self.messages = [*pinned, *[*passing, Message(str(text), min(seconds, _LONGEST))][-MAX_MESSAGES:]]

    def pin(self, texts: Iterable[str]) -> None:
        """Shows these until the next call."""
        passing = [message for message in self.messages if not message.pinned]
        self.messages = [*(Message(text, math.inf) for text in texts), *passing]
