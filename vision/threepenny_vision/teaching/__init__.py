"""Pictures of any coin to the designs that a reader needs."""
