"""What a player does from a seat."""
