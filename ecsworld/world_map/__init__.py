"""The map, on M: the horizon's tiles from above, with markers. Start at screen.py."""
