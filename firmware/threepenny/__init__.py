"""The Threepenny device. Its interface is the `threepenny` command; these modules are internal."""
