"""A run of frames to throws."""
