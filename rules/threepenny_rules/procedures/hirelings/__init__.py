"""Hiring, morale and pay."""
