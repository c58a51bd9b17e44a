"""What the heads-up display shows."""

from dataclasses import dataclass, field

MAX_MESSAGES = 6


@dataclass(slots=True)
class Message:
    text: str
    seconds: float
    """How much longer it stays."""


@dataclass(slots=True)
class Hud:
    visible: bool = True
    debug: bool = False
    """The F3 overlay."""
    messages: list[Message] = field(default_factory=list)

    def say(self, text: str, seconds: float = 5.0) -> None:
        """Shows a line of text for a while."""
        self.messages = [*self.messages, Message(str(text), seconds)][-MAX_MESSAGES:]
