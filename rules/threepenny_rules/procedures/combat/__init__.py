"""Battles, attacks and what they do."""
