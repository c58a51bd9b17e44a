"""What opens and closes doors."""
