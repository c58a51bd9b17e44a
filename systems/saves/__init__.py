"""The systems of ecsworld.saves."""
