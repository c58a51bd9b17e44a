"""Props that wander about. The components are in components/animals.py, and the behaviour in systems/animals."""
