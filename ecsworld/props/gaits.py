"""Picks a character's idle, walk, run and jump clips, without cutting short what the game plays."""

import re
from contextlib import suppress
from dataclasses import dataclass

from ecsworld.components import Animation
from ecsworld.ecs.entity import Derived
from ecsworld.errors import BadValueError
from ecsworld.props.models.prepared import PreparedModel

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DEATHS = {"die", "dies", "dying", "dead", "death"}


@dataclass(slots=True)
class Gaits(Derived):
    """The clip for each way of moving. An empty name is the model's rest pose."""

    model: PreparedModel
    idle: str
    walk: str
    run: str
    jump: str

    def includes(self, clip: str | int) -> bool:
        own = "", self.idle, self.walk, self.run, self.jump
        if clip in own:
            return True
        with suppress(BadValueError):  # It is reported when it is played.
            return self.model.clip_names[self.model.clip(clip)] in own
        return False


def gaits_of(model: PreparedModel) -> Gaits:
    idle, walk, run, jump = (model.clip_matching(word) or "" for word in ("idle", "walk", "run", "jump"))
    return Gaits(model, idle, walk or run or idle, run or walk or idle, jump)


def is_held(animation: Animation, moving: bool) -> bool:
    """Whether what the game started with `play` must stay: it has not ended, or it left its prop lying dead."""
    if not animation.once:
        return False
    words = map(str.casefold, _WORDS.findall(str(animation.clip)))
    return not animation.finished or (not moving and not _DEATHS.isdisjoint(words))


def show_gait(animation: Animation, gaits: Gaits, clip: str, moving: bool) -> None:
    """A clip that the game has assigned stays, and one that it gave as `then` stays until its prop moves."""
    if animation.once:
        if not is_held(animation, moving):
            animation.switch(clip)
    elif animation.loop and (gaits.includes(animation.clip) or (moving and animation.clip == animation.then)):
        animation.clip = clip
