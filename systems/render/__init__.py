"""The systems of ecsworld.render."""
