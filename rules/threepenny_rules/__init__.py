"""The games. Pure: every die, flip and choice is passed in."""
