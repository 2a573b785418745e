"""What a campaign remembers: sheets, traits and house rules."""
