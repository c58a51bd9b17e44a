"""Draws the HUD, and handles its keys. Start at hud.py."""
