"""The systems of ecsworld.player."""
