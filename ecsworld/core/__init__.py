"""What every feature shares. Start with app.py, which registers everything, and ticker.py, which runs a tick.

Registering:        plugin_registry, plugin_entry, registry, component_types, saved_resources, providing, asset_paths
Shared resources:   time, input, keys, settings, start_options, screen, view, daytime, sky, hud, faults
Background work:    workers, pending_work, file_watcher
Despawned entities: stash
"""
