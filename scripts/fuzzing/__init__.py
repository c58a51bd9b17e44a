"""The parts of scripts/fuzz.py. Each reader has a module with a class called Cases."""
