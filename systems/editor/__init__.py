"""The systems of ecsworld.editor."""
