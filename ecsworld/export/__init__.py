"""`ecsworld export`: a folder that runs with no Python."""
