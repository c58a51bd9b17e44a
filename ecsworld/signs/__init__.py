"""Signs: typing their text, and drawing it."""
