"""Reads input events, pauses the game, and keeps the settings file in step."""
