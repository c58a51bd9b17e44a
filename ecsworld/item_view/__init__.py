"""Items and digging, as they are seen and heard."""
