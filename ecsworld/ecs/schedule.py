"""The stages of a tick, and the order of the systems in each."""

from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any, TypeAlias

from ecsworld.ecs.ownership import HOST, OrderKey, Ownership, is_built_in, is_user_plugin
from ecsworld.ecs.tracebacks import call_site, tag_with_plugin
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError, did_you_mean

System: TypeAlias = Callable[[World, float], object]
Condition: TypeAlias = Callable[[World], object]
SystemRef: TypeAlias = System | str
SystemRefs: TypeAlias = SystemRef | Iterable[SystemRef]


class Stage(IntEnum):
    """The parts of a tick, in the order that they run."""

    INPUT = 1
    FIXED_UPDATE = 2
    UPDATE = 3
    TRANSFORM = 4
    STREAMING = 5
    MESHING = 6
    UPLOAD = 7
    RENDER_QUEUE = 8
    SHADOW = 9
    RENDER = 10
    UI = 11


class ScheduleError(EcsworldError):
    """The systems cannot be put in order."""


@dataclass(eq=False, slots=True)
class SystemEntry:
    run: System
    name: str
    stage: Stage
    owner: str
    before: tuple[SystemRef, ...]
    after: tuple[SystemRef, ...]
    condition: Condition | None
    order_key: OrderKey
    location: str | None = None
    """The line that added it."""
    replaces: "SystemEntry | None" = None
    seconds: float = 0.0
    """The time spent in it so far."""
    removals: int = 0
    """How many running plugins have removed or replaced it. It runs only at 0."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}:{self.name}"

    @property
    def original(self) -> "SystemEntry":
        return self if self.replaces is None else self.replaces.original

    def matches(self, reference: SystemRef) -> bool:
        own = reference in (self.run, self.name, self.full_name)
        return own or (self.replaces is not None and self.replaces.matches(reference))


class Schedule:
    """Systems run in the order registered, except that what must precede a system is pulled ahead of it."""

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._systems: list[SystemEntry] = []
        # Removing a plugin must not break the systems that name its systems in before= or after=.
        self._removed_names: set[str] = set()
        self._order: dict[Stage, list[SystemEntry]] | None = None

    def add(
        self,
        run: System,
        stage: Stage,
        name: str | None,
        before: SystemRefs,
        after: SystemRefs,
        condition: Condition | None,
    ) -> None:
        if not isinstance(stage, Stage):
            raise ScheduleError(f"{stage!r} is not a stage. Write one like Stage.UPDATE.")
        if not isinstance(name, str | None):
            raise ScheduleError(f"A system's name is text, not {name!r}.")
        links, owner = (_as_tuple(before), _as_tuple(after)), self._ownership.owner
        system = SystemEntry(run, name or _name_of(run), stage, owner, *links, condition, self._ownership.order_key())
        if any(other.owner == owner and other.run == run for other in self._systems if other.name == system.name):
            raise ScheduleError(f"The system {system.full_name!r} is added twice. Give one of them a name=.")
        self._insert(system)

    def remove(self, reference: SystemRef) -> None:
        found = self._find(reference, self._ownership.owner, "remove_system names")
        # Removing one again counts too, so that it returns only when every plugin that removed it has gone.
        for system in found or self._matching(reference):
            self._remove_undoably(system)

    def replace(self, reference: SystemRef, run: System) -> None:
        """The new system takes the old one's name, stage, order and condition. A removed system stays removed."""
        for old in self._find(reference, self._ownership.owner, "replace_system names"):
            link: SystemEntry | None = old
            while link is not None:
                self._remove_undoably(link)
                link = link.replaces
            self._insert(replace(old, run=run, owner=self._ownership.owner, replaces=old, seconds=0.0, removals=0))

    def order(self) -> dict[Stage, list[SystemEntry]]:
        while self._order is None:
            try:
                self._order = self.resolve()
            except ScheduleError as error:
                disabled = len(self._ownership.disabled)
                self._ownership.fail(HOST, error)
                if len(self._ownership.disabled) == disabled:
                    raise
        return self._order

    def _insert(self, system: SystemEntry) -> None:
        system.location = str(call_site()) if is_user_plugin(system.owner) else None
        insort(self._systems, system, key=attrgetter("order_key"))
        self._order = None
        self._ownership.on_revoke(lambda: self._discard(system))

    def _remove_undoably(self, system: SystemEntry) -> None:
        def restore() -> None:
            system.removals -= 1
            self._order = None

        system.removals += 1
        self._order = None
        self._ownership.on_revoke(restore)

    def _discard(self, system: SystemEntry) -> None:
        self._systems.remove(system)
        self._removed_names |= {system.name, system.full_name, _name_of(system.run)}
        system.removals += 1
        self._order = None

    def _is_active(self, system: SystemEntry) -> bool:
        return not system.removals and system.owner not in self._ownership.disabled

    def _matching(self, reference: SystemRef) -> list[SystemEntry]:
        # Most are told apart without a call, since ordering asks this of every system for every constraint.
        name = reference.rpartition(":")[2] if isinstance(reference, str) else None
        likely = [it for it in self._systems if it.replaces or it.run == reference or (name and it.name.endswith(name))]
        return [system for system in likely if system.matches(reference)]

    def _find(
        self, reference: SystemRef, owner: str, requester: str, exclude: SystemEntry | None = None
    ) -> list[SystemEntry]:
        named = self._matching(reference)
        found = [system for system in named if self._is_active(system)]
        if len(found) > 1:
            # A short name means the owner's system, or else the built-in one: no other plugin makes it ambiguous.
            others = [system for system in found if system is not exclude]
            own = [system for system in others if system.owner == owner]
            found = own or [system for system in others if is_built_in(system.original.owner)] or others
        # A built-in plugin is ordered around others that may have been left out.
        if is_built_in(owner):
            return found[:1]
        name = _name_of(reference)
        if len(found) > 1:
            candidates = " or ".join(repr(system.full_name) for system in found)
            raise ScheduleError(f"{requester} {name!r}, which could mean {candidates}.")
        if not named and name not in self._removed_names:
            hint = did_you_mean(name, (each.name for each in self._systems)) or " `ecsworld systems` lists them all."
            raise ScheduleError(f"{requester} the unknown system {name!r}.{hint}")
        return found

    def resolve(self) -> dict[Stage, list[SystemEntry]]:
        """Sorts the active systems. Raises ScheduleError, tagged with the plugin at fault."""
        active = list(filter(self._is_active, self._systems))
        # For each system, those that must precede it, each with the one of the pair that declared the constraint.
        needs: dict[SystemEntry, dict[SystemEntry, SystemEntry]] = {system: {} for system in active}
        for system in active:
            owner, subject = system.original.owner, f"The system {system.full_name!r} runs"
            try:
                for reference in system.after:
                    for earlier in self._find(reference, owner, f"{subject} after", system):
                        needs[system][earlier] = system
                for reference in system.before:
                    for later in self._find(reference, owner, f"{subject} before", system):
                        needs[later][system] = system
            except ScheduleError as error:
                raise _error_for(str(error), [system]) from None

        order: dict[Stage, list[SystemEntry]] = {stage: [] for stage in Stage}

        def place(system: SystemEntry, waiting: list[SystemEntry]) -> None:
            if system in waiting:
                cycle = [*waiting[waiting.index(system) :], system]
                chain = " -> ".join(member.full_name for member in reversed(cycle))
                requesters = [needs[later][earlier] for later, earlier in pairwise(cycle)]
                raise _error_for(f"These systems form a cycle: {chain}. Drop one before= or after=.", requesters)
            if system in order[system.stage]:
                return
            for earlier in sorted(needs[system], key=active.index):
                if earlier.stage > system.stage:
                    raise _error_for(
                        f"{earlier.full_name!r} cannot run before {system.full_name!r}:"
                        f" its stage, {earlier.stage.name}, comes after {system.stage.name}.",
                        [needs[system][earlier]],
                    )
                if earlier.stage == system.stage:
                    place(earlier, [*waiting, system])
            order[system.stage].append(system)

        for system in active:
            place(system, [])
        return order


def _error_for(message: str, requesters: list[SystemEntry]) -> Exception:
    """Tags the newest system's plugin, since the order was valid before it was added."""
    if not (users := [system for system in requesters if is_user_plugin(system.owner)]):
        return ScheduleError(message)
    newest = max(users, key=lambda system: system.order_key[1])
    return tag_with_plugin(ScheduleError(message), newest.owner, newest.location)


def _name_of(reference: SystemRef) -> str:
    reference = reference.func if isinstance(reference, partial) else reference
    return reference if isinstance(reference, str) else getattr(reference, "__name__", type(reference).__name__)


def _as_tuple(references: SystemRefs) -> tuple[SystemRef, ...]:
    several = isinstance(references, Iterable) and not (isinstance(references, str) or callable(references))
    listed: tuple[Any, ...] = tuple(references) if several else (references,)  # type: ignore[arg-type]
    for reference in listed:
        if not (isinstance(reference, str) or callable(reference)):
            raise ScheduleError(f"before= and after= take systems or their names, not {reference!r}.")
    return listed
