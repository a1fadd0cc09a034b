"""From the paths that a user names to the list of files to read."""
