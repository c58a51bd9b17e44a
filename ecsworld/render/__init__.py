"""Queues and passes, used by the render systems."""
