"""The systems of items."""
