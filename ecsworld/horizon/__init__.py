"""The horizon: land beyond the chunks, out to Settings.horizon."""
