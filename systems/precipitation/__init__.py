"""The systems that show the weather."""
