"""The pages' own routes. They are no interface for other programs."""
