"""Prop mode's keys, HUD and selection box, and the handling of dropped files."""
