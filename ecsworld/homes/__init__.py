"""Where each player starts, and beds."""
