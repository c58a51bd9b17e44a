"""Health, damage and death."""
