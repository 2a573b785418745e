"""The page: the mock table on a PC, and the phone's view of a real device."""
