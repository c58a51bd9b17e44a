"""Undo and redo of building."""
