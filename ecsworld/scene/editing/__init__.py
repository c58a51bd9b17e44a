"""Edits to a scene's text, with undo, merging and saving. Start at document.py."""
