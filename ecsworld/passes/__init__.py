"""Render passes that plugins add. passes.py is the public API, and plugin_passes.py compiles and draws them."""
