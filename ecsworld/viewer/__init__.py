"""The model viewer behind `ecsworld view`. Its plugin.py stands in for the player and the HUD."""
