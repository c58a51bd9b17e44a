"""Day and night."""
