"""Shadow maps of the sun and of the lamps. They are redrawn only where dirty_regions.py records a change."""
