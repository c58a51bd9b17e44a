"""colliders.py applies changes to Colliders, and riding.py carries bodies on moving props."""
