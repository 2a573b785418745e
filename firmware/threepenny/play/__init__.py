"""The game in play: flips, rolls under way, and what the table is told."""
