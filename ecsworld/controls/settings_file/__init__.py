"""The player's settings file."""
