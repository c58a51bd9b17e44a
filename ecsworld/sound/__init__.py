"""Audio. Start at sounds.py, the public API: a sound goes from there to the audio thread, the mixer and the device."""
