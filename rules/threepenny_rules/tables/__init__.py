"""Random tables: the rule texts', and the FM's own."""
