"""The systems that toggle and draw the debug view."""
