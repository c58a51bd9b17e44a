"""The world over esper, the schedule and events."""
