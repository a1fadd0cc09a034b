"""Whether two entries say the same."""
