"""Reports a plugin that fails, and takes it out of the game."""

import logging
import traceback

from ecsworld.core.faults import Faults
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import Ownership, is_built_in, is_user_plugin
from ecsworld.ecs.tracebacks import describe, modules_in, plugin_tag_of, tag_with_plugin, traceback_of
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, printable_lines
from ecsworld.plugins.bad_values import reset_bad_values
from ecsworld.plugins.sources import PluginSources

log = logging.getLogger(__name__)
MOST_REFUSALS = 5


class PluginFaultHandler:
    def __init__(self, world: World, ownership: Ownership, roster: PluginRegistry, faults: Faults, time: Time) -> None:
        self._world = world
        self._ownership = ownership
        self._roster = roster
        self._time = time
        self._told: dict[str, str] = {}
        self._refusals: dict[str, set[str]] = {}
        self.faults = faults
        self.always_tolerate = False
        """Whether to go on even in lockstep, for tests of this."""

    @property
    def tolerates_faults(self) -> bool:
        """A test, or a command that makes a result, must fail instead."""
        return self.always_tolerate or not self._time.lockstep

    def on_fault(self, owner: str, error: Exception) -> bool:
        if is_built_in(owner) and (culprit := self._plugin_in(error)) is not None:
            owner = culprit
            tag_with_plugin(error, owner)
        if not (is_user_plugin(owner) and self.tolerates_faults):
            return False
        if owner not in self._ownership.disabled:
            self.disable(owner, error)
        return True

    def on_bad_data(self, system: str, error: Exception) -> bool:
        """Only a value that a check has refused, or that is found to be bad, excuses a built-in system."""
        if plugin_tag_of(error) or self._plugin_in(error):
            return False
        found = reset_bad_values(self._world)
        if not (found or isinstance(error, BadValueError)):
            return False
        cause = str(error) if isinstance(error, BadValueError) else found[0]
        if not self.tolerates_faults:
            raise error if isinstance(error, BadValueError) else BadValueError(cause)
        # It may come again in every frame, and in other words each time.
        said = self._refusals.setdefault(system, set())
        if len(said) < MOST_REFUSALS and cause not in said:
            said.add(cause)
            self.faults.show_warning(f"The system {system!r} cannot use a value. {cause}")
            if not found and len(said) == 1:  # Nothing shows who made the value, and it may have been the engine.
                _log_lines("".join(traceback.format_exception(error)))
        return True

    def disable(self, name: str, error: Exception) -> None:
        """Its code stops running now. What it registered is in use, and stays until remove_disabled."""
        self.tell(name, f"The plugin {name!r} is disabled. {describe(error)}", error)
        self._ownership.disabled.add(name)
        self._silence_dependants(name)

    def remove_disabled(self) -> None:
        # One may fail as another leaves, so look again each time.
        while doomed := [name for name in self._roster if name in self._ownership.disabled]:
            self._roster.take_out(doomed[-1])

    def tell(self, name: str, message: str, error: Exception | None = None) -> None:
        """Pins a message about a plugin on screen, in place of its last. The log gets the traceback too."""
        if self._told.get(name) == message:
            return
        self.mend(name)
        self._told[name] = message
        self.faults.pin((PluginFaultHandler, name), message)
        if error is not None and (blame := plugin_tag_of(error)) is not None and blame.place is not None:
            _log_lines(traceback_of(error))

    def mend(self, name: str) -> None:
        self._told.pop(name, None)
        self.faults.clear((PluginFaultHandler, name))

    def _plugin_in(self, error: Exception) -> str | None:
        """The engine may have run a plugin's code unawares, such as a component's property."""
        shelf = self._world.try_resource(PluginSources)
        owners = (shelf.owner_of(module) for module in modules_in(error)) if shelf else ()
        return next((plugin.name for plugin in owners if plugin is not None), None)

    def _silence_dependants(self, name: str) -> None:
        shelf = self._world.try_resource(PluginSources)
        for other in self._roster.family(name):
            if other in self._roster and other not in self._ownership.disabled and is_user_plugin(other):
                self._ownership.disabled.add(other)
                self.tell(other, f"The plugin {other!r} is disabled too, because it needs {name!r}.")
                if shelf is not None and other in shelf.plugins:
                    shelf.plugins[other].waiting = True


def _log_lines(text: str) -> None:
    log.error("%s", printable_lines(text.rstrip()))
