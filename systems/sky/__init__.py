"""The daytime system."""
