"""The system that polls watched files."""
