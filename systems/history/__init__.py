"""Starts an undo step for each edit, reads the undo and redo keys, and advances large edits."""
