"""The system that keeps the light in step with the props that block it."""
