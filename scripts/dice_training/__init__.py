"""Trains the network that judges dice. No photo of a die is used: every one is rendered here."""
