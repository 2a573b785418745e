"""Commands that read photos and videos."""
