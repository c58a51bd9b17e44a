"""The wandering system."""
