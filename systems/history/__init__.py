"""Starts an undo step for each edit, and reads the undo and redo keys."""
