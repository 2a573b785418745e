"""Blows, wounds and bleeding."""
