"""The stages of a tick, and the order of the systems in each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError, did_you_mean

System: TypeAlias = Callable[[World, float], object]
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
class Scheduled:
    run: System
    name: str
    stage: Stage
    owner: str
    before: tuple[SystemRef, ...]
    after: tuple[SystemRef, ...]
    seconds: float = 0.0
    """The time spent in it so far."""
    removals: int = 0
    """It runs only while nobody has removed it."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}:{self.name}"

    def answers_to(self, reference: SystemRef) -> bool:
        return reference in (self.run, self.name, self.full_name)


class Schedule:
    """Systems run in the order registered, except that what must precede a system is pulled ahead of it."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._systems: list[Scheduled] = []
        # A plugin's leaving must not break the systems that were ordered around its own.
        self._discarded: list[Scheduled] = []
        self._order: dict[Stage, list[Scheduled]] | None = None

    def add(self, run: System, stage: Stage, name: str | None, before: SystemRefs, after: SystemRefs) -> None:
        if not callable(run):
            raise ScheduleError(f"A system is a function of (world, dt), not {run!r}.")
        if not isinstance(stage, Stage):
            raise ScheduleError(f"{stage!r} is not a stage. Write one like Stage.UPDATE.")
        name = name or _name_of(run)
        system = Scheduled(run, name, stage, self._ledger.owner, _as_tuple(before), _as_tuple(after))
        if any(other.full_name == system.full_name and other.run == run for other in self._systems):
            raise ScheduleError(f"The system {system.full_name!r} is added twice. Give one of them a name=.")
        self._systems.append(system)
        self._order = None
        self._ledger.record(lambda: self._discard(system))

    def remove(self, reference: SystemRef) -> None:
        found = self._find(reference, "remove_system names")
        # Removing one again counts too, so that it stays away until every remover has gone.
        for system in found or [system for system in self._systems if system.answers_to(reference)]:
            self._remove_undoably(system)

    def order(self) -> dict[Stage, list[Scheduled]]:
        if self._order is None:
            self._order = self._resolve()
        return self._order

    def _remove_undoably(self, system: Scheduled) -> None:
        def restore() -> None:
            system.removals -= 1
            self._order = None

        system.removals += 1
        self._order = None
        self._ledger.record(restore)

    def _discard(self, system: Scheduled) -> None:
        self._systems.remove(system)
        self._discarded.append(system)
        system.removals += 1
        self._order = None

    def _find(self, reference: SystemRef, asker: str) -> list[Scheduled]:
        found = [s for s in self._systems if s.answers_to(reference) and not s.removals]
        if len(found) > 1:
            choices = " or ".join(repr(system.full_name) for system in found)
            raise ScheduleError(f"{asker} {_name_of(reference)!r}, which could mean {choices}.")
        if not found and not any(system.answers_to(reference) for system in self._systems + self._discarded):
            name = _name_of(reference)
            hint = did_you_mean(name, (system.name for system in self._systems))
            raise ScheduleError(f"{asker} the unknown system {name!r}.{hint or ' `ecsworld systems` lists them all.'}")
        return found

    def _resolve(self) -> dict[Stage, list[Scheduled]]:
        active = [system for system in self._systems if not system.removals]
        needs: dict[Scheduled, list[Scheduled]] = {system: [] for system in active}
        for system in active:
            for reference in system.after:
                needs[system] += self._find(reference, f"The system {system.full_name!r} runs after")
            for reference in system.before:
                for later in self._find(reference, f"The system {system.full_name!r} runs before"):
                    needs[later].append(system)

        order: dict[Stage, list[Scheduled]] = {stage: [] for stage in Stage}

        def place(system: Scheduled, waiting: list[Scheduled]) -> None:
            if system in waiting:
                cycle = [*waiting[waiting.index(system) :], system]
                chain = " -> ".join(member.full_name for member in reversed(cycle))
                raise ScheduleError(f"These systems form a cycle: {chain}. Drop one before= or after=.")
            if system in order[system.stage]:
                return
            for earlier in sorted(needs[system], key=active.index):
                if earlier.stage > system.stage:
                    raise ScheduleError(
                        f"{earlier.full_name!r} cannot run before {system.full_name!r}:"
                        f" its stage, {earlier.stage.name}, comes after {system.stage.name}."
                    )
                if earlier.stage == system.stage:
                    place(earlier, [*waiting, system])
            order[system.stage].append(system)

        for system in active:
            place(system, [])
        return order


def _name_of(reference: SystemRef) -> str:
    return reference if isinstance(reference, str) else getattr(reference, "__name__", type(reference).__name__)


def _as_tuple(references: SystemRefs) -> tuple[SystemRef, ...]:
    return (references,) if isinstance(references, str) or callable(references) else tuple(references)
