"""The day and night cycle: advances core's Daytime. render/sky draws the result."""
