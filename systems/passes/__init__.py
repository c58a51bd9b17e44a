"""The system that compiles the plugins' passes."""
