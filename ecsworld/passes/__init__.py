"""Render passes that plugins add."""
