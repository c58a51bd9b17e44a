"""Props that wander about."""
