"""A scripted player at the device, and the evening that they play. The tests use both."""
