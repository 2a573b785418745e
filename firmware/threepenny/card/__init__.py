"""Preparing an SD card on a PC, so that the Pi installs Threepenny by itself."""
