"""The levelling system."""
