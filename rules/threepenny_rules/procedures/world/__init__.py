"""Travel, research, races and tables."""
