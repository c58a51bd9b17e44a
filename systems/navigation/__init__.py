"""The system that walks agents."""
