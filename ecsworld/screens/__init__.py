"""Screens of widgets: a game's own, and the base of the menus, console and palette. Start at screens.py."""
