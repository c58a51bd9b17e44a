"""What tomllib lacks: the position of each key (scanner.py), helpful errors (parsing.py) and size limits."""
