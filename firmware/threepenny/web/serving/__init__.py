"""Listening, and who is let in."""
