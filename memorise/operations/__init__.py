"""The operations. Each is a command, a function of `memorise`, and returns what `--json` prints."""
