"""The handler of damage."""
