"""Level ground under props."""
