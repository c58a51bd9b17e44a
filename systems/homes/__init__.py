"""What beds do."""
