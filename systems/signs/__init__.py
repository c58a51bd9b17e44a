"""The systems of signs."""
