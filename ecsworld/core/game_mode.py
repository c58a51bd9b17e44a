"""Whether the world is played in creative or in survival."""

from dataclasses import dataclass

from ecsworld.errors import BadValueError, did_you_mean

MODES = ("creative", "survival")


@dataclass(slots=True)
class GameMode:
    """It is saved with the world. The part `survival` follows it from the next tick."""

    name: str = MODES[0]
    from_scene: str | None = None
    """What the scene last said. Until that changes, the mode that the player has chosen stays."""

    def __setattr__(self, field: str, value: str | None) -> None:
        object.__setattr__(self, field, value if value is None and field != "name" else to_mode(value))

    def follow_scene(self, mode: str | None) -> None:
        if mode != self.from_scene:
            self.name, self.from_scene = mode or self.name, mode


def to_mode(value: object) -> str:
    if (name := str(value).strip().casefold()) not in MODES:
        raise BadValueError(f"A mode is {' or '.join(MODES)}, not {value!r:.60}.{did_you_mean(name, MODES)}")
    return name
