"""The heads-up display, F2 and F3."""
