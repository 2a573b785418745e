"""Commands that run, check and install the device."""
