"""From a camera to the watcher's reports: sources, threads, set-up and coin sets."""
