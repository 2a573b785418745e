"""Commands that read and change a campaign."""
