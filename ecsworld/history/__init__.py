"""Undo and redo of block edits. Start with history.py; changes.py is how a step's writes are stored."""
