"""The loaded chunks, and their edits."""
