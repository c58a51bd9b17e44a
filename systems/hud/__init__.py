"""The systems of ecsworld.hud."""
