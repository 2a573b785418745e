"""Commands that flip, roll and give odds."""
