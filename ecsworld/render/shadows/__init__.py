"""Shadow maps of the sun and of one lamp. They are redrawn only where dirty_regions.py records a change."""
