"""Puts the device together, and runs its one loop."""
