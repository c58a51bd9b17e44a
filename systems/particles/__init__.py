"""particles.py moves the particles, and debris.py emits the built-in ones."""
