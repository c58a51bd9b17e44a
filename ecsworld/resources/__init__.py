"""State that systems and plugins share."""
