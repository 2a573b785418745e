"""Pixels to throws: find pennies, read their faces, and watch the tray."""
