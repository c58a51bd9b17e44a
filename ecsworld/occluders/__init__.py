"""Props that keep sky light and block light out."""
