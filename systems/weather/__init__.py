"""The systems that change the weather."""
