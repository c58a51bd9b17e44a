"""Props that can be walked on and hit by rays."""
