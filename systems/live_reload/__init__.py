"""The systems of ecsworld.live_reload."""
