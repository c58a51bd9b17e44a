"""Reports a plugin that raises an exception, and disables it."""

import logging
import traceback
from dataclasses import dataclass, field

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
MAX_BAD_VALUE_WARNINGS = 5


@dataclass(eq=False)
class PluginFaultHandler:
    _world: World
    _ownership: Ownership
    _registry: PluginRegistry
    _time: Time
    faults: Faults
    _bad_value_warnings: dict[str, set[str]] = field(default_factory=dict)
    always_tolerate: bool = False
    """Whether to tolerate faults even in lockstep. For this class's tests."""

    @property
    def tolerates_faults(self) -> bool:
        """Not in lockstep: a test, or a command such as screenshot, must fail instead."""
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
        """Tolerates a built-in system's error only if a check refused a value, or a bad value is found."""
        if plugin_tag_of(error) or self._plugin_in(error):
            return False
        found = reset_bad_values(self._world)
        if not (found or isinstance(error, BadValueError)):
            return False
        cause = str(error) if isinstance(error, BadValueError) else found[0]
        if not self.tolerates_faults:
            raise error if isinstance(error, BadValueError) else BadValueError(cause)
        # It may recur in every frame, with a different message each time.
        warned = self._bad_value_warnings.setdefault(system, set())
        if len(warned) < MAX_BAD_VALUE_WARNINGS and cause not in warned:
            warned.add(cause)
            self.faults.show_warning(f"The system {system!r} cannot use a value. {cause}")
            if not found and len(warned) == 1:  # Nothing shows who made the value, and it may have been the engine.
                _log_lines("".join(traceback.format_exception(error)))
        return True

    def disable(self, name: str, error: Exception) -> None:
        """Stops a plugin's code at once. Its registrations may be in use, so they stay until remove_disabled."""
        self.pin_message(name, f"The plugin {name!r} is disabled. {describe(error)}", error)
        self._ownership.disabled.add(name)
        self._disable_dependents(name)

    def remove_disabled(self) -> None:
        if not self._ownership.disabled:
            return
        # One may fail while another is unloaded, so look again each time.
        while to_remove := [name for name in self._registry if name in self._ownership.disabled]:
            self._registry.unload(to_remove[-1])

    def pin_message(self, name: str, message: str, error: Exception | None = None) -> None:
        """Pins a message about a plugin on screen, in place of its last. The log gets the traceback too."""
        if self.faults.pinned.get((PluginFaultHandler, name)) == message:
            return
        self.clear_message(name)
        self.faults.pin((PluginFaultHandler, name), message)
        if error is not None and (tag := plugin_tag_of(error)) is not None and tag.location is not None:
            _log_lines(traceback_of(error))

    def clear_message(self, name: str) -> None:
        self.faults.clear((PluginFaultHandler, name))

    def _plugin_in(self, error: Exception) -> str | None:
        """The plugin in a built-in system's traceback. It may have run a plugin's code, such as a property."""
        sources = self._world.try_resource(PluginSources)
        owners = (sources.owner_of(module) for module in modules_in(error)) if sources else ()
        return next((plugin.name for plugin in owners if plugin is not None), None)

    def _disable_dependents(self, name: str) -> None:
        sources = self._world.try_resource(PluginSources)
        for other in self._registry.with_dependents(name):
            if other in self._registry and other not in self._ownership.disabled and is_user_plugin(other):
                self._ownership.disabled.add(other)
                self.pin_message(other, f"The plugin {other!r} is disabled too, because it needs {name!r}.")
                if sources is not None and other in sources.plugins:
                    sources.plugins[other].waiting = True


def _log_lines(text: str) -> None:
    log.error("%s", printable_lines(text.rstrip()))
