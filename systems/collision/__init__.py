"""The system that applies changes to Colliders."""
