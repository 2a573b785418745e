"""Pieces that procedures share."""
